"""For each rule, programs that break it when `bad` is true and otherwise come as near as they may.

Each returns the number of the call that breaks the rule. No other rule may be broken.
"""

from captures import (
    AUTOGENMIPMAP, COLOR, D3DCOLOR, DEFAULT, DEPTHSTENCIL, DIFFUSE, DISCARD, DONOTCLIP, DYNAMIC, ERR, FLOAT3, FMT,
    MANAGED, MIXED, NOOVERWRITE, NORMAL, POSITION, PT, READONLY, RENDERTARGET, RS, SAMP, SBT, SCRATCH, SOFTWARE,
    SOFTWAREPROCESSING, SPECULAR, SYSTEMMEM, TEX1, TSS, WRITEONLY, XYZ, XYZRHW, points, shorts, trace_writer, types,
)

SCENARIOS = []
EVENT, OCCLUSION = 8, 9
VERTEX_SAMPLER = 257


def breaks(rule, **device):
    def register(scenario):
        SCENARIOS.append((rule, scenario, device))
        return scenario

    return register


def one_call(rule, name, call, **device):
    """For a scenario whose last call is the one to judge."""

    def scenario(p, bad):
        call(p, bad)
        return p.last

    scenario.__name__ = name
    breaks(rule, **device)(scenario)


# Creating resources

one_call("dynamic-managed", "buffer", lambda p, bad: p.buffer(144, DYNAMIC | WRITEONLY, MANAGED if bad else DEFAULT))
one_call("dynamic-managed", "texture", lambda p, bad: p.texture(DYNAMIC, MANAGED if bad else SYSTEMMEM))
one_call("target-pool", "texture", lambda p, bad: p.texture(RENDERTARGET, MANAGED if bad else DEFAULT))
one_call("target-pool", "cube",
         lambda p, bad: p.device.CreateCubeTexture(8, 1, DEPTHSTENCIL, FMT.D24S8, SYSTEMMEM if bad else DEFAULT))
one_call("pool-invalid", "buffer", lambda p, bad: p.buffer(pool=SCRATCH if bad else SYSTEMMEM))
one_call("pool-invalid", "surface",
         lambda p, bad: p.device.CreateOffscreenPlainSurface(8, 8, FMT.R32F, MANAGED if bad else SCRATCH))
one_call("ex-managed", "buffer", lambda p, bad: p.buffer(pool=MANAGED if bad else DEFAULT), extended=True)
one_call("ex-managed", "texture", lambda p, bad: p.texture(pool=MANAGED if bad else SYSTEMMEM), extended=True)
one_call("usage-invalid", "buffer", lambda p, bad: p.buffer(usage=DEPTHSTENCIL if bad else WRITEONLY, pool=DEFAULT))
one_call("usage-invalid", "volume",
         lambda p, bad: p.device.CreateVolumeTexture(8, 8, 8, 1, AUTOGENMIPMAP if bad else DYNAMIC, FMT.R32F, DEFAULT))
one_call("usage-invalid", "dynamic_target", lambda p, bad: p.texture(RENDERTARGET | (DYNAMIC if bad else 0), DEFAULT))
one_call("usage-invalid", "writeonly_texture", lambda p, bad: p.texture(WRITEONLY if bad else 0))
one_call("usage-invalid", "mipmaps", lambda p, bad: p.texture(AUTOGENMIPMAP, SYSTEMMEM if bad else MANAGED))
one_call("buffer-too-small", "empty",
         lambda p, bad: p.device.CreateIndexBuffer(0 if bad else 2, WRITEONLY, FMT.INDEX16, MANAGED))
one_call("buffer-too-small", "short", lambda p, bad: p.buffer(23 if bad else 24, fvf=XYZ | NORMAL))
one_call("software-usage-on-hardware-device", "buffer", lambda p, bad: p.buffer(usage=SOFTWAREPROCESSING if bad else 0))
one_call("default-not-writeonly", "buffer", lambda p, bad: p.buffer(usage=0, pool=DEFAULT if bad else MANAGED))

# Locks

one_call("lock-flags-need-dynamic", "discard",
         lambda p, bad: p.buffer(usage=WRITEONLY | (0 if bad else DYNAMIC), pool=DEFAULT).Lock(0, 0, DISCARD))
one_call("lock-flags-need-dynamic", "append", lambda p, bad: p.buffer().Lock(0, 0, NOOVERWRITE if bad else 0))
one_call("lock-discard-nooverwrite", "ring", lambda p, bad: p.ring().Lock(0, 0, DISCARD | (NOOVERWRITE if bad else 0)))
one_call("lock-discard-readonly", "buffer",
         lambda p, bad: p.buffer(usage=DYNAMIC, pool=SYSTEMMEM).Lock(0, 0, READONLY | (DISCARD if bad else 0)))
one_call("lock-read-writeonly", "buffer", lambda p, bad: p.buffer(usage=WRITEONLY if bad else 0).Lock(0, 0, READONLY))
one_call("lock-out-of-range", "by_a_byte", lambda p, bad: p.buffer(144).Lock(100, 45 if bad else 44, 0))
one_call("lock-out-of-range", "wrapping", lambda p, bad: p.buffer(144).Lock(8, 0xFFFFFFFC if bad else 0, 0))
one_call("lock-out-of-range", "to_the_end", lambda p, bad: p.buffer(144).Lock(145 if bad else 144, 0, 0))
one_call("lock-not-lockable", "texture", lambda p, bad: p.texture(0 if bad else DYNAMIC, DEFAULT).LockRect(0))
one_call("lock-not-lockable", "level",
         lambda p, bad: p.texture(0, DEFAULT, FMT.R32F if bad else FMT.DXT1).GetSurfaceLevel(1).LockRect())
one_call("lock-not-lockable", "volume",
         lambda p, bad: p.device.CreateVolumeTexture(8, 8, 8, 1, 0, FMT.R32F, DEFAULT if bad else MANAGED).LockBox(0))
one_call("lock-not-lockable", "target",
         lambda p, bad: p.device.CreateRenderTarget(8, 8, FMT.R32F, 0, 0, int(not bad)).LockRect())
one_call("dynamic-lock-stall", "no_flags", lambda p, bad: p.ring().Lock(36, 36, 0 if bad else NOOVERWRITE))


@breaks("lock-not-lockable")
def back_buffer(p, bad):
    p.device.Reset(types.PresentParameters(Flags=int(not bad)))
    p.device.GetBackBuffer(0, 0, 0).LockRect()
    return p.last


@breaks("lock-readonly-written")
def one_byte_changes(p, bad):
    buffer = p.vertices(bytes(144), usage=0)
    return p.fill(buffer, bytes(35) + bytes([bad]), 12, READONLY)


@breaks("lock-readonly-written")
def computed_bytes_are_known_once_read(p, bad):
    p.vertices()
    dest = p.destination()
    p.process(dest)
    p.fill(dest, bytes(range(60)), flags=READONLY)
    return p.fill(dest, bytes(60) if bad else bytes(range(60)), flags=READONLY)


@breaks("lock-readonly-written")
def an_outer_lock_may_write_what_an_inner_one_reads(p, bad):
    buffer = p.vertices(bytes(144), usage=0)
    buffer.Lock(12 if bad else 0, 12, 0)
    memory = buffer.Lock(0, 12, READONLY)
    inner = p.last
    for data in (bytes(12), points(1, 5)):
        p.memcpy(memory, data)
        buffer.Unlock()
    return inner


@breaks("nooverwrite-in-use")
def last_byte_in_use(p, bad):
    return p.fill(p.ring(), b"\xff" * 12, 35 if bad else 36, NOOVERWRITE)


@breaks("nooverwrite-in-use")
def locking_everything_only_to_append(p, bad):
    return p.fill(p.ring(), points(3, int(bad)) + points(9, 50), 0, NOOVERWRITE)


@breaks("nooverwrite-in-use")
def four_presents_finish_a_draw(p, bad):
    ring = p.ring()
    p.present(3 if bad else 4)
    return p.fill(ring, points(3, 50), 0, NOOVERWRITE)


def fence(p, bad, before=lambda: None, kind=EVENT, result=types.D3D.OK):
    ring = p.ring()
    query = p.device.CreateQuery(kind if bad else EVENT)
    query.Issue(1)
    if bad:
        before()
    query.GetData(None, 0, 1, result=result if bad else types.D3D.OK)
    return p.fill(ring, points(3, 50), 0, NOOVERWRITE)


breaks("nooverwrite-in-use")(lambda p, bad: fence(p, bad, result=types.S.FALSE))
breaks("nooverwrite-in-use")(lambda p, bad: fence(p, bad, kind=OCCLUSION))
breaks("nooverwrite-in-use")(lambda p, bad: fence(p, bad, before=p.draw))


@breaks("nooverwrite-in-use")
def only_the_vertices_that_indices_name(p, bad):
    ring = p.ring()
    p.indices(4, 7, 9)
    p.draw_indexed()
    return p.fill(ring, points(1, 50), 12 * (7 if bad else 8), NOOVERWRITE)


@breaks("nooverwrite-in-use")
def indices_are_in_use_too(p, bad):
    p.vertices()
    indices = p.device.CreateIndexBuffer(12, DYNAMIC | WRITEONLY, FMT.INDEX16, DEFAULT)
    p.fill(indices, shorts(0, 1, 2, 0, 0, 0), flags=DISCARD)
    p.device.SetIndices(indices)
    p.draw_indexed()
    return p.fill(indices, shorts(3, 4, 5), 0 if bad else 6, NOOVERWRITE)


@breaks("nooverwrite-in-use")
def the_flag_does_nothing_outside_default(p, bad):
    buffer = p.vertices(usage=DYNAMIC | WRITEONLY, pool=DEFAULT if bad else SYSTEMMEM)
    p.draw()
    return p.fill(buffer, points(3, 50), 0, NOOVERWRITE)


@breaks("dynamic-lock-stall")
def a_discard_ends_the_use(p, bad):
    ring = p.ring()
    p.fill(ring, points(3, 3), 36, NOOVERWRITE if bad else DISCARD)
    return p.fill(ring, points(3))


@breaks("static-relocked")
def only_locks_after_a_draw_count_and_only_once(p, bad):
    buffer = p.vertices()
    locks = []
    for turn in range(5):
        if bad or turn < 2:
            p.draw()
        locks.append(p.fill(buffer, points(12)))
    return locks[2]


@breaks("unlock-without-lock")
def locks_nest(p, bad):
    buffer = p.buffer()
    buffer.Lock(0, 12, 0)
    buffer.Lock(12, 12, 0, result=ERR.INVALIDCALL if bad else types.D3D.OK)
    buffer.Unlock()
    buffer.Unlock()
    return p.last


@breaks("unlock-without-lock")
def a_texture_shares_locks_with_its_levels(p, bad):
    texture = p.texture()
    texture.LockRect(1)
    texture.GetSurfaceLevel(0 if bad else 1).UnlockRect()
    return p.last


@breaks("lock-across-frames")
def second_present_only(p, bad):
    buffer = p.buffer()
    buffer.Lock(0, 0, 0)
    p.present()
    if not bad:
        buffer.Unlock()
    return p.present(3) - 2


# Draws and ProcessVertices


@breaks("draw-while-locked")
def first_lock_still_open(p, bad):
    buffer = p.buffer()
    p.device.SetStreamSource(0, buffer, 0, 12)
    memory = buffer.Lock(0, 0, 0)
    if not bad:
        p.memcpy(memory, points(12))
        buffer.Unlock()
    return p.draw()


one_call("draw-while-locked", "no_primitives", lambda p, bad: (p.vertices().Lock(0, 0, 0), p.draw(0, int(bad))))


@breaks("draw-no-format")
def declaration_unset(p, bad):
    p.vertices()
    p.device.SetVertexDeclaration(None) if bad else p.device.SetFVF(0)
    return p.process(p.destination())


@breaks("draw-no-indices")
def indexed_up_draw_unbinds_them(p, bad):
    p.indices(0, 1, 2)
    if bad:
        p.device.DrawIndexedPrimitiveUP(PT.TRIANGLELIST, 0, 3, 1, shorts(0, 1, 2), FMT.INDEX16, points(3), 12)
    else:
        p.device.DrawPrimitiveUP(PT.TRIANGLELIST, 1, points(3), 12)
    p.vertices()
    return p.draw_indexed()


@breaks("draw-no-stream")
def a_shader_may_leave_a_stream_unread(p, bad):
    p.vertices()
    p.declare((0, 0, FLOAT3, POSITION), (3, 0, D3DCOLOR, COLOR))
    if not bad:
        p.use_shader()
    return p.draw()


@breaks("draw-no-stream")
def a_recorded_call_does_not_reach_the_device(p, bad):
    p.device.BeginStateBlock()
    p.vertices()
    block = p.device.EndStateBlock()
    if not bad:
        block.Apply()
    return p.draw()


@breaks("draw-no-stream")
def only_an_all_block_holds_streams(p, bad):
    p.vertices()
    block = p.device.CreateStateBlock(SBT.VERTEXSTATE if bad else SBT.ALL)
    p.device.SetStreamSource(0, None, 0, 0)
    block.Apply()
    return p.draw()


one_call("fvf-mismatch", "other_fvf", lambda p, bad: (p.vertices(fvf=XYZRHW if bad else XYZ), p.draw()))
one_call("stride-too-small", "buffer", lambda p, bad: (p.vertices(stride=8 if bad else 0), p.draw()))
one_call("stride-too-small", "up",
         lambda p, bad: p.device.DrawPrimitiveUP(PT.POINTLIST, 1, points(1), 0 if bad else 12))
one_call("stride-not-fvf-size", "padding_needs_a_declaration",
         lambda p, bad: (p.vertices(stride=16), bad or p.declare((0, 0, FLOAT3, POSITION)), p.draw()))
one_call("draw-out-of-range", "vertices", lambda p, bad: (p.vertices(), p.draw(10 if bad else 9)))
one_call("draw-out-of-range", "huge_count", lambda p, bad: (p.vertices(), p.draw(0, 0x55555556 if bad else 4)))
one_call("draw-out-of-range", "indices",
         lambda p, bad: (p.vertices(), p.indices(0, 1, 2, 3), p.draw_indexed(start=2 if bad else 1)))
one_call("draw-out-of-range", "negative_base",
         lambda p, bad: (p.vertices(), p.indices(4, 5, 6), p.draw_indexed(base=-5 if bad else -4)))
one_call("draw-out-of-range", "declared_range_does_not_count",
         lambda p, bad: (p.vertices(), p.indices(0, 1, 12 if bad else 11), p.draw_indexed(vertices=100)))
one_call("index-out-of-range", "above",
         lambda p, bad: (p.vertices(), p.indices(2, 3, 5), p.draw_indexed(least=2, vertices=3 if bad else 4)))
one_call("index-out-of-range", "below_in_up", lambda p, bad: p.device.DrawIndexedPrimitiveUP(
    PT.LINELIST, 1, 2, 1, shorts(0 if bad else 1, 0, 2, 0), FMT.INDEX32, points(3), 12))


@breaks("index-out-of-range")
def rewritten_indices_are_read_anew(p, bad):
    p.vertices()
    indices = p.indices(*[0, 1, 2] * 100)
    p.draw_indexed(vertices=3, triangles=100)
    p.fill(indices, shorts(3 if bad else 2), 400)
    return p.draw_indexed(vertices=3, triangles=100)


@breaks("draw-out-of-range")
def instance_data_steps_once_for_each_instance(p, bad):
    p.vertices()
    p.vertices(bytes(8), stride=4, stream=1)
    p.indices(9, 10, 11)
    p.declare((0, 0, FLOAT3, POSITION), (1, 0, D3DCOLOR, COLOR))
    p.use_shader()
    p.device.SetStreamSourceFreq(0, 1 << 30 | (5 if bad else 4))
    p.device.SetStreamSourceFreq(1, 2 << 30 | 2)
    return p.draw_indexed()


def divided_stream(p, divider=3, shader=True):
    p.vertices()
    p.vertices(bytes(16), stride=4, stream=1)
    p.declare((0, 0, FLOAT3, POSITION), (1, 0, D3DCOLOR, COLOR))
    if shader:
        p.use_shader()
    p.device.SetStreamSourceFreq(1, divider)
    p.draw(3, 3)


one_call("draw-out-of-range", "divider", lambda p, bad: divided_stream(p, divider=2 if bad else 3))
one_call("draw-out-of-range", "divider_needs_a_shader", lambda p, bad: divided_stream(p, shader=not bad))


@breaks("draw-undefined-data", extended=True)
def others_may_fill_a_shared_buffer(p, bad):
    handle = None if bad else [trace_writer.Address(0x40)]
    p.device.SetStreamSource(0, p.device.CreateVertexBuffer(144, WRITEONLY, 0, DEFAULT, handle), 0, 12)
    return p.draw()


@breaks("draw-undefined-data")
def a_nested_lock_that_fails_hides_the_outer_ones_bytes(p, bad):
    buffer = p.buffer()
    p.device.SetStreamSource(0, buffer, 0, 12)
    buffer.Lock(0, 24 if bad else 36, 0)
    buffer.Lock(0, 0, 0, result=ERR.INVALIDCALL)
    buffer.Unlock()
    return p.draw()


@breaks("draw-undefined-data")
def discard_drops_the_whole_buffer(p, bad):
    p.fill(p.ring(), points(3, 6), 72, DISCARD if bad else NOOVERWRITE)
    return p.draw()


@breaks("draw-undefined-data", behavior=SOFTWARE)
def discard_does_nothing_on_a_software_device(p, bad):
    buffer = p.buffer(usage=DYNAMIC | WRITEONLY, pool=DEFAULT)
    p.device.SetStreamSource(0, buffer, 0, 12)
    p.fill(buffer, points(2 if bad else 3))
    p.fill(buffer, points(3), 72, DISCARD)
    return p.draw()


@breaks("draw-undefined-data")
def a_gap_that_no_index_names(p, bad):
    buffer = p.buffer()
    p.fill(buffer, points(2))
    p.fill(buffer, points(1), 132)
    p.device.SetStreamSource(0, buffer, 0, 12)
    p.indices(0, 2 if bad else 1, 11)
    return p.draw_indexed()


@breaks("draw-undefined-data")
def the_outer_of_nested_locks_is_not_recorded(p, bad):
    buffer = p.buffer(usage=0)
    p.device.SetStreamSource(0, buffer, 0, 12)
    buffer.Lock(0, 24, READONLY if bad else 0)
    p.fill(buffer, points(1), 24)
    buffer.Unlock()
    return p.draw()


@breaks("draw-undefined-data")
def a_lock_to_the_end_records_too_much(p, bad):
    buffer = p.buffer()
    p.device.SetStreamSource(0, buffer, 0, 12)
    p.memcpy(buffer.Lock(108, 0, 0), points(12))
    buffer.Unlock()
    return p.draw(8 if bad else 9)


@breaks("draw-undefined-data")
def computed_vertices_are_defined(p, bad):
    p.vertices()
    dest = p.destination(4)
    p.process(dest)
    p.device.SetFVF(XYZRHW | DIFFUSE)
    p.device.SetStreamSource(0, dest, 0, 20)
    return p.draw(1 if bad else 0)


@breaks("donotclip-with-clipping")
def drawn(p, bad):
    p.vertices(bytes(48), 16, usage=DONOTCLIP, fvf=XYZRHW)
    p.device.SetFVF(XYZRHW)
    p.device.SetRenderState(RS.CLIPPING, int(bad))
    return p.draw()


one_call("donotclip-with-clipping", "destination_but_not_an_xyz_source", lambda p, bad: (
    p.vertices(usage=DONOTCLIP, fvf=XYZ), p.draw(), p.process(p.destination(usage=DONOTCLIP if bad else 0))))
one_call("software-usage-missing", "process", lambda p, bad: (
    p.vertices(usage=0 if bad else SOFTWAREPROCESSING), p.process(p.destination())), behavior=MIXED)
one_call("software-usage-missing", "indices", lambda p, bad: (
    p.vertices(usage=SOFTWAREPROCESSING), p.indices(0, 1, 2), p.device.SetSoftwareVertexProcessing(int(bad)),
    p.draw_indexed()), behavior=MIXED)
one_call("process-out-of-range", "source", lambda p, bad: (p.vertices(), p.process(p.destination(), 10 if bad else 9)))
one_call("process-out-of-range", "dest", lambda p, bad: (p.vertices(), p.process(p.destination(4), 0, 2 if bad else 1)))


@breaks("process-dest-not-fvf")
def a_declaration_stands_in(p, bad):
    p.vertices()
    p.use_shader()
    declaration = p.declare((0, 0, FLOAT3, POSITION))
    return p.process(p.destination(fvf=0), declaration=None if bad else declaration)


@breaks("fvf-missing-diffuse")
def a_shader_has_no_fvf_rules(p, bad):
    p.vertices()
    if not bad:
        p.use_shader()
    return p.process(p.destination(fvf=XYZRHW))


@breaks("fvf-texcoord-count")
def stage_one_is_off_until_it_is_switched_on(p, bad):
    p.vertices()
    p.device.SetTexture(1, p.texture())
    p.device.SetTextureStageState(1, TSS.TEXCOORDINDEX, 0x20000)
    if bad:
        p.device.SetTextureStageState(1, TSS.COLOROP, 4)
    # The unused SPECULAR would be a warning of `check`.
    return p.process(p.destination(9, XYZRHW | DIFFUSE | SPECULAR))


one_call("fvf-reserved", "reserved_bit",
         lambda p, bad: (p.vertices(), p.process(p.destination(fvf=int(XYZRHW | DIFFUSE) | bad))))
one_call("fvf-texcoord-count", "surplus_set_while_copying", lambda p, bad: (
    p.vertices(), p.process(p.destination(9, XYZRHW | DIFFUSE | TEX1), flags=int(not bad))))

# Scenes, targets and samplers

one_call("draw-outside-scene", "ended", lambda p, bad: (p.vertices(), bad and p.device.EndScene(), p.draw()))
one_call("scene-unbalanced", "nested", lambda p, bad: (bad or p.device.EndScene(), p.device.BeginScene()))
one_call("scene-unbalanced", "reset_ends_it", lambda p, bad: (bad and p.reset(), p.device.EndScene()))
one_call("scene-unbalanced", "ex_reset_keeps_it",
         lambda p, bad: (p.reset(), p.device.BeginScene() if bad else p.device.EndScene()), extended=True)
one_call("state-block-misuse", "end", lambda p, bad: (bad or p.device.BeginStateBlock(), p.device.EndStateBlock()))


def while_recording(call):
    def scenario(p, bad):
        block = p.device.CreateStateBlock(SBT.ALL)
        p.device.BeginStateBlock()
        if not bad:
            p.device.EndStateBlock()
        call(p.device, block)
        return p.last

    breaks("state-block-misuse")(scenario)


while_recording(lambda device, block: device.BeginStateBlock())
while_recording(lambda device, block: device.CreateStateBlock(SBT.PIXELSTATE))
while_recording(lambda device, block: block.Apply())
while_recording(lambda device, block: block.Capture())

one_call("target-usage", "null", lambda p, bad: p.device.SetRenderTarget(0 if bad else 1, None))
one_call("target-usage", "level", lambda p, bad: p.device.SetRenderTarget(
    1, p.texture(0 if bad else RENDERTARGET, DEFAULT).GetSurfaceLevel(0)))
one_call("target-usage", "depth", lambda p, bad: p.device.SetDepthStencilSurface(
    p.device.GetRenderTarget(0) if bad else p.device.GetDepthStencilSurface()))


@breaks("multisample-mismatch")
def only_with_zenable(p, bad):
    p.vertices()
    p.device.SetRenderTarget(0, p.device.CreateRenderTarget(64, 64, FMT.R32F, 4, 0, 0))
    p.device.SetRenderState(RS.ZENABLE, int(bad))
    return p.draw()


@breaks("depth-too-small")
def a_level_has_its_own_size(p, bad):
    p.vertices()
    p.device.SetRenderTarget(0, p.texture(RENDERTARGET, DEFAULT, size=960).GetSurfaceLevel(0 if bad else 1))
    return p.draw()


@breaks("depth-too-small", parameters=types.PresentParameters(EnableAutoDepthStencil=0))
def zenable_starts_off_with_no_auto_depth(p, bad):
    p.vertices()
    p.device.SetDepthStencilSurface(p.device.CreateDepthStencilSurface(639, 480, FMT.D24S8, 0, 0, 0))
    if bad:
        p.device.SetRenderState(RS.ZENABLE, 1)
    return p.draw()


def plain(p, pool):
    return p.device.CreateOffscreenPlainSurface(8, 8, FMT.R32F, pool)


one_call("copy-pool", "texture", lambda p, bad: p.device.UpdateTexture(
    p.texture(pool=MANAGED if bad else SYSTEMMEM), p.texture(pool=DEFAULT)))
one_call("copy-pool", "surface",
         lambda p, bad: p.device.UpdateSurface(plain(p, SYSTEMMEM), None, plain(p, SYSTEMMEM if bad else DEFAULT)))
one_call("copy-pool", "read_back", lambda p, bad: p.device.GetRenderTargetData(
    p.device.GetRenderTarget(0), plain(p, DEFAULT if bad else SYSTEMMEM)))
one_call("copy-pool", "multisampled", lambda p, bad: p.device.GetRenderTargetData(
    p.device.CreateRenderTarget(8, 8, FMT.R32F, 2 * bad, 0, 0), plain(p, SYSTEMMEM)))
one_call("texture-pool", "pixel_sampler",
         lambda p, bad: p.device.SetTexture(0 if bad else VERTEX_SAMPLER, p.texture(pool=SCRATCH)), behavior=SOFTWARE)
one_call("texture-pool", "hardware_mode", lambda p, bad: (
    p.device.SetSoftwareVertexProcessing(int(not bad)), p.device.SetTexture(260, p.texture(pool=SCRATCH))),
    behavior=MIXED)
one_call("vertex-sampler-filter", "sampler", lambda p, bad: p.device.SetSamplerState(256 + bad, SAMP.MAGFILTER, 3))
one_call("vertex-sampler-filter", "state",
         lambda p, bad: p.device.SetSamplerState(260, SAMP.MINFILTER if bad else SAMP.MIPFILTER, 3))
one_call("vertex-sampler-ignored-state", "offset",
         lambda p, bad: p.device.SetSamplerState(258, SAMP.DMAPOFFSET, 256 - bad))
one_call("vertex-sampler-ignored-state", "anisotropy",
         lambda p, bad: p.device.SetSamplerState(258, SAMP.MAXANISOTROPY, 1 + bad))


def vertex_texture(p, usage=types.D3DUSAGE.QUERY_VERTEXTEXTURE, format=FMT.A8R8G8B8, sampler=VERTEX_SAMPLER):
    p.factory.CheckDeviceFormat(0, 1, FMT.A8R8G8B8, usage, 3, FMT.A8R8G8B8, result=ERR.NOTAVAILABLE)
    p.device.SetTexture(sampler, p.texture(format=format))


for near in ({"usage": RENDERTARGET}, {"format": FMT.R32F}, {"sampler": 0}):
    one_call("vertex-texture-format", *near, lambda p, bad, near=near: vertex_texture(p, **{} if bad else near))

# Reset and lifetimes


def held_at_reset(name, take):
    def call(p, bad):
        held = take(p)
        if not bad:
            held.Release()
        p.reset()

    one_call("reset-live-resource", name, call)


def level_of_released_texture(p):
    texture = p.texture(pool=DEFAULT)
    level = texture.GetSurfaceLevel(0)
    texture.Release()
    return level


held_at_reset("bound_buffer", lambda p: p.ring())
held_at_reset("level", level_of_released_texture)
held_at_reset("back_buffer", lambda p: p.device.GetBackBuffer(0, 0, 0))
held_at_reset("depth", lambda p: p.device.GetDepthStencilSurface())
held_at_reset("swap_chain", lambda p: p.device.CreateAdditionalSwapChain(types.PresentParameters()))
one_call("reset-live-resource", "what_may_stay", lambda p, bad: (
    p.texture(pool=DEFAULT if bad else MANAGED), p.buffer(pool=SYSTEMMEM), p.device.GetSwapChain(0),
    p.device.CreateQuery(EVENT), p.use_shader(), p.reset()))
one_call("reset-live-state-block", "held", lambda p, bad: (
    (block := p.device.CreateStateBlock(SBT.ALL)), bad or block.Release(), p.reset()))


@breaks("reset-live-resource")
def each_device_has_its_own(p, bad):
    other = p.factory.CreateDevice(0, 1, None, MIXED, types.PresentParameters())
    (p.device if bad else other).CreateRenderTarget(8, 8, FMT.R32F, 0, 0, 0)
    return p.reset()


@breaks("reset-wrong-thread", extended=True)
def ex_keeps_resources_but_minds_the_thread(p, bad):
    p.ring()
    p.device.CreateStateBlock(SBT.ALL)
    p.thread = int(bad)
    p.device.ResetEx(types.PresentParameters())
    return p.last


@breaks("reset-while-lost")
def the_last_test_decides(p, bad):
    p.device.TestCooperativeLevel(result=ERR.DEVICELOST)
    p.device.TestCooperativeLevel(result=ERR.DEVICELOST if bad else ERR.DEVICENOTRESET)
    first = p.reset()
    p.reset()
    return first


@breaks("call-after-failed-reset")
def only_the_first(p, bad):
    p.reset(result=ERR.DEVICELOST)
    p.device.AddRef()
    p.device.TestCooperativeLevel(result=ERR.DEVICENOTRESET)
    if not bad:
        p.reset()
    return p.present(2) - 1


@breaks("lost-device-ignored")
def third_present(p, bad):
    p.present(2, result=ERR.DEVICELOST)
    if not bad:
        p.device.TestCooperativeLevel(result=ERR.DEVICELOST)
    return p.present(2, result=ERR.DEVICELOST) - 1


@breaks("use-after-release")
def a_binding_holds_it(p, bad):
    buffer = p.vertices()
    buffer.Release()
    p.device.SetStreamSource(0, None if bad else buffer, 0, 12)
    buffer.Lock(0, 0, 0)
    return p.last


@breaks("use-after-release")
def a_state_block_holds_it(p, bad):
    texture = p.texture()
    p.device.SetTexture(0, texture)
    block = p.device.CreateStateBlock(SBT.ALL)
    p.device.SetTexture(0, None)
    texture.Release()
    if bad:
        block.Release()
    p.device.SetTexture(1, texture)
    return p.last


@breaks("use-after-release")
def an_address_is_used_again(p, bad):
    buffer = p.buffer()
    buffer.Release()
    if not bad:
        p.buffer(gives=buffer)
    buffer.Release()
    return p.last


def releases_return_out_of_order(p, held, first_leaves):
    """Another thread's Release begins before this thread's, which leaves no reference, and returns after it."""
    p.thread = 1
    first = p.enter(f"{held.interface}::Release", ["this"], {0: trace_writer.Address(held.address)})
    p.thread = 0
    held.Release(left=0)
    p.leave(first, {}, first_leaves)
    return first


def two_threads_release_at_once(p, bad, held):
    if not bad:
        held.AddRef()
    return releases_return_out_of_order(p, held, 0 if bad else 1)


breaks("use-after-release")(lambda p, bad: two_threads_release_at_once(p, bad, p.buffer()))
breaks("use-after-release")(lambda p, bad: two_threads_release_at_once(p, bad, p.device))


@breaks("reset-live-resource")
def a_late_release_revives_no_reference(p, bad):
    buffer = p.ring()
    buffer.AddRef()
    buffer.Release() if bad else releases_return_out_of_order(p, buffer, 1)
    return p.reset()


@breaks("use-after-release")
def the_device_itself(p, bad):
    if not bad:
        p.device.QueryInterface(None, gives=p.device)
    p.device.Release()
    return p.present()


@breaks("resource-leak")
def a_get_call_takes_a_reference(p, bad):
    texture = p.texture()
    p.device.SetTexture(0, texture)
    p.device.GetTexture(0, gives=texture)
    texture.GetDevice(gives=p.device).Release(left=2)
    for _ in range(1 if bad else 2):
        texture.Release()
    p.device.Release(left=int(bad))
    return p.last
