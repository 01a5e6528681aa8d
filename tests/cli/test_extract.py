"""`extract`: the mesh, the state and the dumps that it makes of a call."""

import json
import random
import re
import shlex
import struct

from captures import (
    COLOR, D3DCOLOR, DIFFUSE, FLOAT3, FMT, POSITION, PT, READONLY, RS, SBT, SHORT2N, SHORT4, TEXCOORD, TRACES, TS, TSS,
    XYZRHW, CaptureTest, Scene, points, shorts, types,
)


class Extracting(CaptureTest):
    def extract(self, program, call=None):
        """Into a new folder, self.case. Returns the report."""
        self.case = self.dir / f"case{len(list(self.dir.iterdir()))}"
        call = program.last if call is None else call
        return self.report("extract", self.save(program), "--call", call, "-o", self.case)

    def dump(self, name="mesh.vbd"):
        return json.loads(self.vbproc("inspect", self.case / name, "-f", "json", "-o", "-").stdout)

    def raw(self, name):
        return self.vbproc("inspect", self.case / name, "-f", "raw", "-o", "-", text=False).stdout

    def mesh_of(self, program):
        """The x of each vertex, and the indices."""
        self.extract(program)
        mesh = self.dump()
        return [vertex["position"][0] for vertex in mesh["vertices"]], mesh.get("indices", [])

    def state_of(self, program):
        """After a draw that is added here."""
        program.device.DrawPrimitiveUP(PT.POINTLIST, 1, points(1), 12)
        self.extract(program)
        self.state_text = (self.case / "state.json").read_text()
        return json.loads(re.sub("//.*", "", self.state_text))

    def files(self):
        return sorted(path.name for path in self.case.iterdir())


class Meshes(Extracting):
    def test_each_topology_becomes_a_list(self):
        for topology, count, indices in (
            (PT.POINTLIST, 2, []), (PT.LINELIST, 4, []), (PT.LINESTRIP, 3, []),
            (PT.TRIANGLELIST, 6, [0, 1, 2, 3, 4, 5]), (PT.TRIANGLESTRIP, 4, [0, 1, 2, 1, 3, 2]),
            (PT.TRIANGLEFAN, 4, [1, 2, 0, 2, 3, 0]),
        ):
            program = Scene()
            program.vertices()
            program.device.DrawPrimitive(topology, 5, 2)
            self.assertEqual(self.mesh_of(program), (list(range(5, 5 + count)), indices))

    def test_indices_are_rebased(self):
        program = Scene()
        program.vertices()
        program.indices(0, 9, 7, 6)
        program.draw_indexed(base=-2, least=6, vertices=4, start=1)
        self.assertEqual(self.mesh_of(program), ([4, 5, 6, 7], [3, 1, 0]))
        program.device.DrawIndexedPrimitiveUP(PT.TRIANGLELIST, 1, 3, 1, shorts(3, 0, 1, 0, 2, 0), FMT.INDEX32,
                                              points(4), 12)
        self.assertEqual(self.mesh_of(program), ([1, 2, 3], [2, 0, 1]))

    def test_streams_are_interleaved_and_packed_types_kept(self):
        program = Scene()
        padded = b"".join(struct.pack("<4x4h2h", n, 2, 3, 1, 32767, 0) for n in range(4))
        program.device.SetStreamSource(2, program.vertices(padded), 16, 16)
        program.vertices(struct.pack("<I", 0xFF102030), stride=0)
        program.declare((2, 4, SHORT4, POSITION), (2, 12, SHORT2N, TEXCOORD), (0, 0, D3DCOLOR, COLOR))
        self.extract(program, program.draw())
        raw = self.raw("mesh.vbd")
        self.assertEqual(raw, b"".join(struct.pack("<I4h2h", 0xFF102030, n, 2, 3, 1, 32767, 0) for n in (1, 2, 3)))

    def test_texcoord_sets_that_no_stage_can_name_are_left_out(self):
        program = Scene()
        program.vertices(struct.pack("<9f", *range(9)), stride=0)
        sets = [types.Element(0, offset, FLOAT3, 0, TEXCOORD, index) for offset, index in ((12, 8), (24, 7))]
        declaration = program.device.CreateVertexDeclaration([types.Element(0, 0, FLOAT3), *sets, types.DECL_END])
        program.device.SetVertexDeclaration(declaration)
        process = self.extract(program, program.draw())["next"][0]
        self.assertEqual(self.raw("mesh.vbd"), struct.pack("<6f", 0, 1, 2, 6, 7, 8) * 3)
        self.vbproc(*shlex.split(process)[1:])

    def test_a_faulty_draw_gives_what_lies_inside_its_buffers(self):
        program = Scene()
        program.vertices()
        program.draw(8, 0xFFFFFFFF)
        self.assertEqual(self.mesh_of(program), ([8, 9, 10, 11], [0, 1, 2]))
        program.indices(0, 1, 2, 1, 2, 3)
        program.draw_indexed(vertices=3, triangles=3)
        self.assertEqual(self.mesh_of(program), ([0, 1, 2], [0, 1, 2]))
        self.assertIn("lacks 2 triangles", self.extract(program)["notes"][0])

    def test_vertices_that_were_never_read_back_are_computed(self):
        program = Scene()
        program.vertices(struct.pack("<9f", -1, 0, 0, 0, 0, 0, 0.5, 0, 0))
        dest = program.destination()
        program.process(dest)
        program.device.SetFVF(XYZRHW | DIFFUSE)
        program.device.SetStreamSource(0, dest, 0, 20)
        program.draw()
        self.assertEqual(self.mesh_of(program)[0], [0, 320, 480])
        self.assertIn("vbproc's own result", self.extract(program)["notes"][0])


class States(Extracting):
    def test_a_new_device_has_only_a_material(self):
        self.assertEqual(self.state_of(Scene()), {"material": {}})

    def test_an_illegal_enum_is_its_default_with_a_comment(self):
        program = Scene()
        program.device.SetRenderState(RS.FOGVERTEXMODE, 3)
        program.device.SetRenderState(RS.FOGVERTEXMODE, 77)
        program.device.SetTextureStageState(0, TSS.TEXCOORDINDEX, 0x90001)
        state = self.state_of(program)
        self.assertEqual(state["render_states"], {"FOGVERTEXMODE": "NONE"})
        self.assertRegex(self.state_text, r"FOGVERTEXMODE.*// .*77")
        self.assertRegex(self.state_text, r'"TEXCOORDINDEX": 0.*// .*0x90001')

    def test_multiply_transform_puts_its_argument_first_and_is_never_recorded(self):
        program = Scene()
        program.device.SetTransform(TS.WORLD1, types.matrix(2.0))
        program.device.BeginStateBlock()
        program.device.MultiplyTransform(TS.WORLD1, types.matrix(move=(1.0, 0.0, 0.0)))
        program.device.SetTransform(TS.VIEW, types.matrix(3.0))
        program.device.EndStateBlock()
        self.assertEqual(self.state_of(program)["transforms"], {"world1": types.matrix(2.0, (2, 0, 0)).m})

    def test_what_each_type_of_block_restores(self):
        for kind, left in ((SBT.ALL, []), (SBT.VERTEXSTATE, ["transforms", "clip_planes"]),
                           (SBT.PIXELSTATE, ["transforms", "LIGHTING", "lights", "clip_planes"])):
            program = Scene()
            device = program.device
            device.SetLight(7, types.Light())
            block = device.CreateStateBlock(kind)
            device.SetTransform(TS.VIEW, types.matrix(2.0))
            device.SetRenderState(RS.LIGHTING, 0)
            device.SetRenderState(RS.FOGSTART, 0x40000000)
            device.LightEnable(7, 1)
            device.SetTextureStageState(0, TSS.TEXTURETRANSFORMFLAGS, 2)
            device.SetClipPlane(0, [0.0, 1.0, 0.0, 0.0])
            block.Apply()
            state = self.state_of(program)
            self.assertCountEqual([*state.pop("render_states", {}), *state], [*left, "material"])

    def test_capture_refreshes_only_what_a_block_holds(self):
        program = Scene()
        device = program.device
        device.BeginStateBlock()
        device.SetRenderState(RS.AMBIENT, 1)
        block = device.EndStateBlock()
        for ambient, specular in ((2, 0), (3, 1)):
            device.SetRenderState(RS.AMBIENT, ambient)
            device.SetRenderState(RS.SPECULARENABLE, specular)
            block.Apply() if specular else block.Capture()
        self.assertEqual(self.state_of(program)["render_states"], {"AMBIENT": "0x00000002", "SPECULARENABLE": True})

    def test_a_call_that_failed_changes_nothing(self):
        program = Scene()
        program.device.SetViewport(types.Viewport(0, 0, 9, 9), result=types.D3DERR.INVALIDCALL)
        self.assertNotIn("viewport", self.state_of(program))

    def test_process_loads_whatever_the_program_set(self):
        chance = random.Random(6)

        def dword():
            return chance.choice([0, 1, 2, 3, 5, 255, 256, 0x30009, 0x7FC00000, 0xFF800000, chance.getrandbits(32)])

        def real():
            return struct.unpack("<f", struct.pack("<I", dword()))[0]

        for _ in range(15):
            program = Scene()
            device = program.device
            for state in range(220):
                device.SetRenderState(state, dword())
            for stage in range(9):
                device.SetTexture(stage, program.texture())
                device.SetTransform(chance.choice([2, 3, 16 + stage, 256, 511, dword()]), types.matrix(real()))
                device.SetLight(index := dword(), types.Light(dword(), types.Color(real()), Range=real(), Phi=real()))
                device.LightEnable(index, 1)
                for state in TSS:
                    device.SetTextureStageState(stage, state, dword())
            device.SetViewport(types.Viewport(dword(), dword(), dword(), dword(), real(), real()))
            self.state_of(program)
            self.vbproc("process", self.case / "mesh.vbd", "-s", self.case / "state.json", "-o", self.case / "out.vbd")


class Files(Extracting):
    def processed(self, earlier=None, flags=0):
        program = Scene()
        program.vertices()
        dest = program.destination(5)
        if earlier:
            program.fill(dest, earlier)
        return program, dest, program.process(dest, start=4, index=2, flags=flags)

    def test_both_dumps_hold_just_the_calls_range(self):
        before, after = bytes(range(100)), bytes(range(40)) + bytes(range(140, 200))
        program, dest, call = self.processed(before, flags=1)
        program.fill(dest, after[:60], 0, READONLY)
        program.fill(dest, after[60:], 60, READONLY)
        self.assertIn("--dest", self.extract(program, call)["next"][0])
        self.assertEqual((self.raw("dest.vbd"), self.raw("expected.vbd")), (before[40:], after[40:]))
        state = self.report("state", "-s", self.case / "state.json")
        self.assertIn("DONOTCOPYDATA", str(state))
        self.assertNotRegex((self.case / "state.json").read_text(), "src_start|dest_index")

    def test_there_is_no_expected_dump_of_bytes_that_something_else_wrote(self):
        for overwrite in (lambda p, dest: p.fill(dest, bytes(20), 80), lambda p, dest: p.process(dest)):
            program, dest, call = self.processed()
            overwrite(program, dest)
            program.fill(dest, bytes(100), flags=READONLY)
            self.extract(program, call)
            self.assertEqual(self.files(), ["mesh.vbd", "state.json"])

    def test_the_printed_commands_run_and_agree_with_wine(self):
        text = self.vbproc("extract", TRACES / "clean.trace", "--call", 58, "-o", "it's a case").stdout
        commands = [shlex.split(line) for line in text.splitlines() if line.startswith("  vbproc ")]
        self.assertEqual([command[1] for command in commands], ["process", "diff"])
        for command in commands:
            self.vbproc(*command[1:])

    def test_the_printed_tolerance_is_wide_for_screen_x_and_y_alone(self):
        # The source vertices are at (4..6, 0, 0), and with CLIPPING off they land at x = 320 * (1 + x).
        for y, z, status in ((240.06, 0, 0), (240.1, 0, 1), (240, 0.001, 1)):
            program = Scene()
            program.vertices()
            program.device.SetRenderState(RS.CLIPPING, 0)
            call = program.process(dest := program.destination(), start=4)
            result = b"".join(struct.pack("<4fI", x, y, z, 1, 0) for x in (1600, 1920, 2240))
            program.fill(dest, result, flags=READONLY)
            process, diff = (shlex.split(command)[1:] for command in self.extract(program, call)["next"])
            self.vbproc(*process)
            self.vbproc(*diff, status=status)

    def test_no_file_is_ever_replaced_or_joined(self):
        program, _, call = self.processed()
        for name in ("mesh.vbd", "state.json", "expected.vbd", "dest.vbd"):
            folder = self.dir / name[:4]
            self.write(folder / name, "mine")
            self.vbproc("extract", self.save(program), "--call", call, "-o", folder, "--force", status=2)
            self.assertEqual([path.read_text() for path in folder.iterdir()], ["mine"])

    def test_other_calls_are_refused_with_the_reason(self):
        program = Scene()
        reasons = {program.last: "SetFVF, is not a Draw", program.draw(): "no buffer on stream 0"}
        program.vertices(stride=0)
        reasons |= {program.draw_indexed(): "no index buffer", program.draw(0, 0): "no vertices",
                    program.draw(0, 0xFFFFFFFF): "past the limit"}
        program.declare((0, 0, FLOAT3, TEXCOORD))
        reasons[program.draw()] = "no position"
        program.use_shader()
        reasons |= {program.draw(): "vertex shader", 999: "there is no call 999"}
        for call, reason in reasons.items():
            done = self.vbproc("extract", self.save(program), "--call", call, "-o", "x", status=2)
            self.assertIn(reason, done.stderr)
        self.assertFalse((self.dir / "x").exists())
