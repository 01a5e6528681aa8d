"""`audit`: its reports, and the forms that a capture's file can take."""

import gzip
import json
import re
import shutil
import struct
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from captures import (
    DEFAULT, DISCARD, DYNAMIC, ERR, FMT, MANAGED, NOOVERWRITE, PT, SYSTEMMEM, TRACES, WRITEONLY, XYZRHW, CaptureTest,
    Scene, points, trace_writer, types,
)

Address, Encoded, string, uint = trace_writer.Address, trace_writer.Encoded, trace_writer.string, trace_writer.uint


def with_fault(**options):
    """A program, and its one finding."""
    program = Scene(**options)
    return program, [(program.fill(program.ring(), points(3, 50), 0, NOOVERWRITE), "nooverwrite-in-use")]


def stored_zstd(data):
    """A frame with a window of 1 MiB and one raw block."""
    return b"\x28\xb5\x2f\xfd\x00\x50" + struct.pack("<I", len(data) << 3 | 1)[:3] + data


class Reports(CaptureTest):
    def repeating(self, frames):
        program = Scene()
        program.vertices(stride=16)
        calls = []
        for _ in range(frames):
            calls.append(program.draw())
            program.present()
        return self.save(program), calls

    def test_a_finding_gives_the_call_its_frame_the_creating_call_and_the_fix(self):
        program = Scene(first_address=0)
        buffer = program.buffer(144, WRITEONLY, MANAGED, types.D3DFVF.XYZ)
        program.present(2)
        buffer.Lock(100, 45, types.D3DLOCK(0), result=ERR.INVALIDCALL)
        self.assertEqual(self.vbproc("audit", self.save(program), status=1).stdout.splitlines()[:4], [
            "made.trace: call 7 (frame 2): error: 45 bytes at offset 100 pass the end of a buffer of 144 bytes "
            "[lock-out-of-range]",
            "note: the call is IDirect3DVertexBuffer9::Lock(this = 0x300000, OffsetToLock = 100, SizeToLock = 45, "
            "ppbData = ?, Flags = 0x0) = D3DERR_INVALIDCALL",
            "note: the vertex buffer comes from call 4: IDirect3DDevice9::CreateVertexBuffer(this = 0x200000, "
            "Length = 144, Usage = D3DUSAGE_WRITEONLY, FVF = D3DFVF_XYZ, Pool = D3DPOOL_MANAGED, "
            "ppVertexBuffer = &0x300000, pSharedHandle = NULL) = D3D_OK",
            "help: " + self.report("rules", "lock-out-of-range")["rules"][0]["fix"],
        ])

    def test_text_folds_a_fault_that_repeats(self):
        capture, calls = self.repeating(300)
        text = self.vbproc("audit", capture).stdout
        self.assertEqual(text.count("[stride-not-fvf-size]"), 1)
        self.assertIn("this happens 300 times in 300 frames", text)
        self.assertIn(f"{calls[-1]} in frame 299", text)
        self.assertIn("300 warnings", text)

    def test_json_lists_each_call_up_to_a_cap_and_gives_the_total(self):
        capture, calls = self.repeating(300)
        report = self.report("audit", capture)
        self.assertEqual([(each["call"], each["frame"]) for each in report["findings"]], list(zip(calls, range(100))))
        self.assertEqual(report["finding_totals"], {"stride-not-fvf-size": 300})

    def test_strict_and_ignore(self):
        capture, _ = self.repeating(2)
        self.assertIn("2 errors", self.vbproc("audit", capture, "--strict", status=1).stdout)
        self.assertIn("no findings", self.vbproc("audit", capture, "--ignore", "stride-not-fvf-size").stdout)

    def test_junit_and_sarif(self):
        capture = self.save(with_fault()[0])
        junit = ElementTree.fromstring(self.vbproc("audit", capture, "--report", "junit", status=1).stdout)
        self.assertIn("nooverwrite-in-use", ElementTree.tostring(junit.find(".//failure"), "unicode"))
        sarif = json.loads(self.vbproc("audit", capture, "--report", "sarif", status=1).stdout)
        self.assertEqual([result["ruleId"] for result in sarif["runs"][0]["results"]], ["nooverwrite-in-use"])

    def test_the_report_never_replaces_the_capture(self):
        program, _ = with_fault()
        self.vbproc("audit", self.save(program), "--report-file", "made.trace", "--force", status=2)
        self.assertEqual((self.dir / "made.trace").read_bytes(), program.file())

    def test_reset_names_each_resource_with_its_creating_call(self):
        program = Scene()
        calls = [(program.texture(pool=pool), program.last)[1] for pool in (DEFAULT, MANAGED, DEFAULT)]
        program.reset()
        (finding,) = self.report("audit", self.save(program), status=1)["findings"]
        self.assertEqual(re.findall(r"comes from call (\d+)", str(finding["notes"])), [str(calls[0]), str(calls[2])])

    def mixed_work(self):
        program = Scene()
        ring = program.ring()
        calls = [program.last, program.process(program.destination())]
        program.present(2)
        program.fill(ring, points(4), flags=DISCARD)
        program.device.SetFVF(XYZRHW)
        program.device.DrawPrimitiveUP(PT.POINTLIST, 2, bytes(32), 16)
        calls.append(program.last)
        program.use_shader()
        program.device.DrawPrimitiveUP(PT.POINTLIST, 2, bytes(32), 16)
        program.buffer(1000, WRITEONLY | DYNAMIC, DEFAULT)
        program.buffer(1000, pool=SYSTEMMEM, result=ERR.INVALIDCALL)
        return program, calls

    def test_summary(self):
        program, _ = self.mixed_work()
        none = {"count": 0, "bytes": 0}
        self.assertEqual(self.report("audit", self.save(program))["summary"], {
            "calls": program.call_count,
            "frames": 2,
            "draws": {"fixed_function": 1, "pretransformed": 1, "shader": 1},
            "process_vertices": 1,
            "buffers": {"DEFAULT": {"count": 2, "bytes": 1144}, "MANAGED": none,
                        "SYSTEMMEM": {"count": 1, "bytes": 60}, "SCRATCH": none},
            "locked_bytes": 192,
            "locked_bytes_by_frame": [144, 0, 48],
        })

    def test_list_gives_the_calls_that_extract_takes(self):
        program, calls = self.mixed_work()
        capture = self.save(program)
        listed = self.report("audit", capture, "--list")["results"]
        self.assertEqual([(each["call"], each["vertex_count"]) for each in listed], list(zip(calls, [3, 3, 2])))
        rows = self.vbproc("audit", capture, "--list").stdout.splitlines()[1:]
        self.assertEqual([int(row.split()[0]) for row in rows], calls)
        self.assertEqual(self.report("audit", self.save(Scene()), "--list")["results"], [])


class Files(CaptureTest):
    def test_every_container(self):
        program, expected = with_fault()
        stream = program.stream()
        for name, data in {
            "Snappy chunks of 7 bytes": trace_writer.snappy_file(stream, 7),
            "gzip": gzip.compress(stream),
            "two gzip members": gzip.compress(stream[:500]) + gzip.compress(stream[500:]),
            "two zstd frames": stored_zstd(stream[:500]) + stored_zstd(stream[500:]),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.findings(data, 1), expected)

    def test_older_versions_and_32_bit_programs(self):
        for version in (3, 4, 5, 6):
            program, expected = with_fault(version=version, first_address=0x8000_0000)
            self.assertEqual(self.findings(program, 1), expected)

    def test_a_failure_may_be_recorded_as_a_negative_number(self):
        program = Scene()
        call = program.present(3, result=ERR.DEVICELOST - 2**32)
        self.assertEqual(self.findings(program), [(call, "lost-device-ignored")])

    def test_blobs_span_blocks_on_any_number_of_threads(self):
        program = Scene()
        data = bytes(range(256)) * 24 * 1024
        ring = program.vertices(data, usage=WRITEONLY | DYNAMIC, pool=DEFAULT)
        program.memcpy(program.texture().LockRect(0), data)
        program.draw(0, len(data) // 36)
        call = program.fill(ring, data[:2_000_000] + b"!" + data[2_000_001:], 0, NOOVERWRITE)
        for capture in (program.file(), gzip.compress(program.stream(), 1)):
            for threads in (1, 2):
                (finding,) = self.report("audit", self.save(capture), "-j", threads, status=1)["findings"]
                self.assertEqual(finding["call"], call)
                self.assertIn("bytes 2000000 to 2000000", finding["message"])

    def test_values_and_details_that_the_model_does_not_use(self):
        program = Scene()
        frame = uint(9) + b"\1" + string("game.exe") + b"\2" + string("main") + b"\4\x2a\5\x80\1\0"
        values = [b"\1", b"\2", b"\6" + bytes(8), b"\7" + string("text"), b"\x0e\7\1a\x08\2bc", b"\x0f\2\x80\1A"]
        arguments = dict(enumerate(map(Encoded, values * 3)))
        for backtrace in (b"\4\1" + frame, b"\4\2\x09\x09"):
            program.leave(program.enter("D3DPERF_SetMarker", ["a"] * len(arguments), arguments, backtrace), {})
        program.device.BeginScene()
        self.assertEqual(self.findings(program, 1), [(program.last, "scene-unbalanced")])

    def test_a_release_that_returns_after_its_address_is_used_again(self):
        program = Scene()
        buffer = program.buffer()
        program.thread = 1
        release = program.enter("IDirect3DVertexBuffer9::Release", ["this"], {0: Address(buffer.address)})
        program.thread = 0
        program.buffer(12, gives=buffer)
        program.leave(release, {}, 0)
        buffer.Lock(0, 13, 0)
        self.assertEqual(self.findings(program, 1), [(program.last, "lock-out-of-range")])

    def test_a_cut_capture_is_used_as_far_as_it_is_whole(self):
        program, expected = with_fault()
        program.present(20)
        for data in (program.file()[:-30], program.file() + bytes(100), gzip.compress(program.stream(), 0)[:-30]):
            done = self.vbproc("audit", self.save(data), "--report", "json", status=1)
            report = json.loads(done.stdout)
            self.assertEqual([(each["call"], each["rule"]) for each in report["findings"]], expected)
            self.assertFalse(report["complete"])
            self.assertIn("cut off", done.stderr)

    def test_the_call_that_crashed_is_judged(self):
        program = Scene()
        buffer = program.buffer()
        buffer.Release()
        buffer.Lock(0, 0, 0, result=None)
        done = self.vbproc("audit", self.save(program), status=1)
        self.assertIn("[use-after-release]", done.stdout)
        self.assertIn(f"call {program.last} (IDirect3DVertexBuffer9::Lock), which never returned", done.stderr)

    def test_damage_gives_its_offset_and_a_partial_report(self):
        program, _ = with_fault()
        good = program.file()
        stream_end = len(program.stream()) + 1
        for tail, place in ((b"\2\0\0\0\x7f\xff", f"at byte {len(good)}"),
                            (trace_writer.snappy_chunk(b"\x09"), f"byte {stream_end} of the unpacked stream")):
            done = self.vbproc("audit", self.save(good + tail), status=2)
            self.assertIn(place, done.stderr)
            self.assertIn("[nooverwrite-in-use]", done.stdout)
            self.assertIn("up to where the capture is damaged", done.stdout)

    def test_sizes_that_a_capture_only_claims_take_no_memory(self):
        program = Scene()
        for _ in range(64):
            program.fill(program.buffer(0xFFFFFFFF), b"end", 0xFFFFFFF0)
        memory = program.buffer(0xFFFFFFFF).Lock(0, 0, 0)
        program.enter("memcpy", [], {0: Address(memory.address), 1: Encoded(b"\x08" + uint(2**62))})
        self.assertIn("cut off", self.vbproc("audit", self.save(program)).stderr)

    def test_deep_nesting_is_damage(self):
        program = Scene()
        program.device.SetFVF(Encoded(b"\x0b\1" * 100_000))
        self.assertIn("nested too deep", self.vbproc("audit", self.save(program), status=2).stderr)

    def test_another_api_is_named(self):
        for call, api in (("glClear", "OpenGL"), ("D3D11CreateDevice", "Direct3D 11"),
                          ("IDirect3DDevice8::Present", "Direct3D 8"), ("DirectDrawCreateEx", "DirectDraw")):
            writer = trace_writer.TraceWriter()
            writer.leave(writer.enter(call, [], {}), {})
            capture = self.save(gzip.compress(writer.stream()))
            for command in (["audit"], ["audit", "--list"], ["extract", "--call", 0, "-o", "out"]):
                done = self.vbproc(*command, capture, status=2)
                self.assertIn(f"a capture of {api},", done.stderr)
                self.assertEqual(done.stdout, "")

    def test_what_is_no_capture_is_refused(self):
        header = trace_writer.snappy_file(trace_writer.TraceWriter().stream())
        for data in (b"", b"at", b"0 Direct3DCreate9(SDKVersion = 32)\n", gzip.compress(b"text"), header):
            self.assertIn("made.trace: error", self.vbproc("audit", self.save(data), status=2).stderr)

    def test_calls_on_objects_that_were_never_created_are_counted_and_not_judged(self):
        program = Scene()
        program.device.CreateIndexBuffer(6, WRITEONLY, FMT.INDEX16, MANAGED, result=ERR.NOTAVAILABLE).Unlock()
        program.device.SetStreamSource(0, Address(0x1234), 0, 12)
        program.draw()
        done = self.vbproc("audit", self.save(program))
        self.assertIn("1 call is on objects whose creation is not in the capture", done.stderr)
        self.assertIn("no findings", done.stdout)


@unittest.skipUnless(shutil.which("apitrace"), "apitrace is not installed")
class AgainstApitrace(CaptureTest):
    def apitrace(self, *arguments):
        return subprocess.run(["apitrace", *arguments], cwd=self.dir, capture_output=True, text=True, check=True).stdout

    def dump(self, capture):
        text = self.apitrace("dump", "--verbose", "--color=never", capture)
        return {int(number): call for number, call in re.findall(r"^(\d+) (.*)$", text, re.MULTILINE)}

    def test_the_same_calls_numbers_and_arguments(self):
        compared = 0
        for capture in (TRACES / f"faults-{topic}.trace" for topic in ("create", "lock", "draw", "process", "reset")):
            calls = self.dump(capture)
            report = self.report("audit", capture, status=1)
            self.assertEqual(report["summary"]["calls"], len(calls))
            for finding in report["findings"]:
                ours = finding["notes"][0].removeprefix("the call is ")
                self.assertRegex(calls[finding["call"]], re.escape(ours).replace(re.escape("{...}"), ".*"))
                compared += 1
        self.assertGreater(compared, 60)

    def test_apitrace_reads_our_made_up_captures(self):
        program, [(call, _)] = with_fault()
        calls = self.dump(self.save(program))
        self.assertEqual(len(calls), program.call_count)
        self.assertRegex(calls[call], "::Lock.*Flags = D3DLOCK_NOOVERWRITE")

    def test_the_same_findings_after_repacking(self):
        for name in ("faults-draw.trace", "clean-ex.trace"):
            status = int(name.startswith("faults"))
            shutil.copy(TRACES / name, self.dir / "made.trace")
            original = self.report("audit", "made.trace", status=status)
            for option in ("--zlib", "--brotli=1"):
                self.apitrace("repack", option, TRACES / name, "made.trace")
                self.assertEqual(self.report("audit", "made.trace", status=status), original)
