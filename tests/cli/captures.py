"""What the tests of `audit` and `extract` share: made-up programs, and running vbproc on their captures."""

import struct
import sys

from harness import ROOT, ProgramTest

TRACES = ROOT / "tests" / "traces"
sys.path.insert(0, str(TRACES))

import d3d9  # noqa: E402
import d3d9_types as types  # noqa: E402
import trace_writer  # noqa: E402, F401

RS, SAMP, TS, TSS, PT, SBT, FMT, ERR = (
    types.D3DRS, types.D3DSAMP, types.D3DTS, types.D3DTSS, types.D3DPT, types.D3DSBT, types.D3DFMT, types.D3DERR
)
DEFAULT, MANAGED, SYSTEMMEM, SCRATCH = types.D3DPOOL
SOFTWARE, HARDWARE, MIXED = types.D3DCREATE
READONLY, NOOVERWRITE, DISCARD = types.D3DLOCK
RENDERTARGET, DEPTHSTENCIL, WRITEONLY, SOFTWAREPROCESSING, DONOTCLIP, DYNAMIC, AUTOGENMIPMAP, _ = types.D3DUSAGE
XYZ, XYZRHW, NORMAL, DIFFUSE, SPECULAR, TEX1 = types.D3DFVF

# D3DDECLTYPE and D3DDECLUSAGE.
FLOAT2, FLOAT3, D3DCOLOR, SHORT4, SHORT2N = 1, 2, 4, 7, 9
POSITION, TEXCOORD, COLOR = 0, 5, 10


def points(count, first=0):
    """XYZ vertices, of which number n lies at x = n."""
    return b"".join(struct.pack("<3f", n, 0, 0) for n in range(first, first + count))


def shorts(*numbers):
    return struct.pack(f"<{len(numbers)}H", *numbers)


class Scene(d3d9.Program):
    """A program inside a scene, with the FVF XYZ set and nothing bound."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.device.BeginScene()
        self.device.SetFVF(XYZ)

    def buffer(self, length=144, usage=WRITEONLY, pool=MANAGED, fvf=0, **options):
        return self.device.CreateVertexBuffer(length, usage, fvf, pool, **options)

    def vertices(self, data=points(12), stride=12, stream=0, flags=0, **options):
        """A buffer that is filled and bound."""
        buffer = self.buffer(len(data), **options)
        self.fill(buffer, data, flags=flags)
        self.device.SetStreamSource(stream, buffer, 0, stride)
        return buffer

    def ring(self):
        """Twelve vertices in a DYNAMIC buffer, of which the first three have just been drawn."""
        buffer = self.vertices(usage=WRITEONLY | DYNAMIC, pool=DEFAULT, flags=DISCARD)
        self.draw()
        return buffer

    def indices(self, *numbers, usage=WRITEONLY):
        buffer = self.device.CreateIndexBuffer(2 * len(numbers), usage, FMT.INDEX16, MANAGED)
        self.fill(buffer, shorts(*numbers))
        self.device.SetIndices(buffer)
        return buffer

    def texture(self, usage=0, pool=MANAGED, format=FMT.A8R8G8B8, size=16, **options):
        return self.device.CreateTexture(size, size, 0, usage, format, pool, **options)

    def declare(self, *elements):
        """Each element is (stream, offset, type, usage)."""
        listed = [types.Element(stream, offset, kind, 0, usage) for stream, offset, kind, usage in elements]
        declaration = self.device.CreateVertexDeclaration([*listed, types.DECL_END])
        self.device.SetVertexDeclaration(declaration)
        return declaration

    def use_shader(self):
        self.device.SetVertexShader(self.device.CreateVertexShader(b"\0\3\xfe\xff"))

    def draw(self, start=0, triangles=1, **options):
        self.device.DrawPrimitive(PT.TRIANGLELIST, start, triangles, **options)
        return self.last

    def draw_indexed(self, base=0, least=0, vertices=12, start=0, triangles=1):
        self.device.DrawIndexedPrimitive(PT.TRIANGLELIST, base, least, vertices, start, triangles)
        return self.last

    def destination(self, count=3, fvf=XYZRHW | DIFFUSE, usage=0):
        return self.buffer(20 * count, usage, SYSTEMMEM, fvf)

    def process(self, dest, start=0, index=0, count=3, declaration=None, flags=0):
        self.device.ProcessVertices(start, index, count, dest, declaration, flags)
        return self.last

    def present(self, times=1, **options):
        for _ in range(times):
            self.device.Present(**options)
        return self.last

    def reset(self, **options):
        self.device.Reset(types.PresentParameters(), **options)
        return self.last


class CaptureTest(ProgramTest):
    def save(self, program):
        return self.write("made.trace", program if isinstance(program, bytes) else program.file())

    def findings(self, program, status=0):
        report = self.report("audit", self.save(program), status=status)
        return [(finding["call"], finding["rule"]) for finding in report["findings"]]
