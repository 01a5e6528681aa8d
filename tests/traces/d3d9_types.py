"""As much of Direct3D 9's enums, structs and signatures as our made-up captures use."""

from __future__ import annotations

from enum import IntEnum, IntFlag
from typing import NamedTuple

D3DPOOL = IntEnum("D3DPOOL", {"DEFAULT": 0, "MANAGED": 1, "SYSTEMMEM": 2, "SCRATCH": 3})
D3DPT = IntEnum("D3DPT", "POINTLIST LINELIST LINESTRIP TRIANGLELIST TRIANGLESTRIP TRIANGLEFAN")
D3DSBT = IntEnum("D3DSBT", "ALL PIXELSTATE VERTEXSTATE")
D3DTS = IntEnum("D3DTS", {"VIEW": 2, "PROJECTION": 3, "TEXTURE0": 16, "WORLD": 256, "WORLD1": 257})
D3DTSS = IntEnum("D3DTSS", {"COLOROP": 1, "TEXCOORDINDEX": 11, "TEXTURETRANSFORMFLAGS": 24})
D3DSAMP = IntEnum("D3DSAMP", {"MAGFILTER": 5, "MINFILTER": 6, "MIPFILTER": 7, "MAXANISOTROPY": 10, "DMAPOFFSET": 13})
D3DFMT = IntEnum(
    "D3DFMT", {"A8R8G8B8": 21, "D24S8": 75, "INDEX16": 101, "INDEX32": 102, "R32F": 114, "DXT1": 0x31545844}
)
D3DRS = IntEnum(
    "D3DRS",
    {"ZENABLE": 7, "CULLMODE": 22, "ALPHABLENDENABLE": 27, "FOGENABLE": 28, "SPECULARENABLE": 29, "FOGSTART": 36,
     "CLIPPING": 136, "LIGHTING": 137, "AMBIENT": 139, "FOGVERTEXMODE": 140, "VERTEXBLEND": 151},
)
D3D = IntEnum("D3D", {"OK": 0})
S = IntEnum("S", {"FALSE": 1})
D3DERR = IntEnum(
    "D3DERR",
    {"DEVICELOST": 0x88760868, "DEVICENOTRESET": 0x88760869, "NOTAVAILABLE": 0x8876086A, "INVALIDCALL": 0x8876086C},
)
D3DCREATE = IntFlag(
    "D3DCREATE", {"SOFTWARE_VERTEXPROCESSING": 0x20, "HARDWARE_VERTEXPROCESSING": 0x40, "MIXED_VERTEXPROCESSING": 0x80}
)
D3DLOCK = IntFlag("D3DLOCK", {"READONLY": 0x10, "NOOVERWRITE": 0x1000, "DISCARD": 0x2000})
D3DUSAGE = IntFlag(
    "D3DUSAGE",
    {"RENDERTARGET": 1, "DEPTHSTENCIL": 2, "WRITEONLY": 8, "SOFTWAREPROCESSING": 0x10, "DONOTCLIP": 0x20,
     "DYNAMIC": 0x200, "AUTOGENMIPMAP": 0x400, "QUERY_VERTEXTEXTURE": 0x100000},
)
D3DFVF = IntFlag("D3DFVF", {"XYZ": 2, "XYZRHW": 4, "NORMAL": 0x10, "DIFFUSE": 0x40, "SPECULAR": 0x80, "TEX1": 0x100})


class PresentParameters(NamedTuple):
    BackBufferWidth: int = 640
    BackBufferHeight: int = 480
    BackBufferFormat: int = D3DFMT.A8R8G8B8
    BackBufferCount: int = 1
    MultiSampleType: int = 0
    MultiSampleQuality: int = 0
    SwapEffect: int = 1
    hDeviceWindow: None = None
    Windowed: int = 1
    EnableAutoDepthStencil: int = 1
    AutoDepthStencilFormat: int = D3DFMT.D24S8
    Flags: int = 0
    FullScreen_RefreshRateInHz: int = 0
    PresentationInterval: int = 0


class Element(NamedTuple):
    Stream: int
    Offset: int
    Type: int
    Method: int = 0
    Usage: int = 0
    UsageIndex: int = 0


DECL_END = Element(0xFF, 0, 17)


class Matrix(NamedTuple):
    m: list[list[float]]


def matrix(scale: float = 1.0, move: tuple[float, float, float] = (0.0, 0.0, 0.0)) -> Matrix:
    return Matrix([[scale, 0.0, 0.0, 0.0], [0.0, scale, 0.0, 0.0], [0.0, 0.0, scale, 0.0], [*move, 1.0]])


class Color(NamedTuple):
    r: float = 0.0
    g: float = 0.0
    b: float = 0.0
    a: float = 0.0


class Vector(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class Material(NamedTuple):
    Diffuse: Color = Color()
    Ambient: Color = Color()
    Specular: Color = Color()
    Emissive: Color = Color()
    Power: float = 0.0


class Light(NamedTuple):
    Type: int = 3
    Diffuse: Color = Color()
    Specular: Color = Color()
    Ambient: Color = Color()
    Position: Vector = Vector()
    Direction: Vector = Vector(z=1.0)
    Range: float = 0.0
    Falloff: float = 0.0
    Attenuation0: float = 0.0
    Attenuation1: float = 0.0
    Attenuation2: float = 0.0
    Theta: float = 0.0
    Phi: float = 0.0


class Viewport(NamedTuple):
    X: int
    Y: int
    Width: int
    Height: int
    MinZ: float = 0.0
    MaxZ: float = 1.0


# Each method's arguments after `this`. `name>Interface` is an output, and `name<>` is written back on success.
SIGNATURES = {
    "QueryInterface": "riid ppvObj>",
    "GetDevice": "ppDevice>Device9",
    "CheckDeviceFormat": "Adapter DeviceType AdapterFormat Usage RType CheckFormat",
    "CreateDevice": "Adapter DeviceType hFocusWindow BehaviorFlags pPresentationParameters<> ppDevice>Device9",
    "CreateDeviceEx": "Adapter DeviceType hFocusWindow BehaviorFlags pPresentationParameters<> "
    "pFullscreenDisplayMode ppDevice>Device9Ex",
    "Reset": "pPresentationParameters<>",
    "ResetEx": "pPresentationParameters<> pFullscreenDisplayMode",
    "Present": "pSourceRect pDestRect hDestWindowOverride pDirtyRegion",
    "CreateAdditionalSwapChain": "pPresentationParameters<> pSwapChain>SwapChain9",
    "GetSwapChain": "iSwapChain pSwapChain>SwapChain9",
    "GetBackBuffer": "iSwapChain iBackBuffer Type ppBackBuffer>Surface9",
    "CreateVertexBuffer": "Length Usage FVF Pool ppVertexBuffer>VertexBuffer9 pSharedHandle",
    "CreateIndexBuffer": "Length Usage Format Pool ppIndexBuffer>IndexBuffer9 pSharedHandle",
    "CreateTexture": "Width Height Levels Usage Format Pool ppTexture>Texture9 pSharedHandle",
    "CreateCubeTexture": "EdgeLength Levels Usage Format Pool ppCubeTexture>CubeTexture9 pSharedHandle",
    "CreateVolumeTexture": "Width Height Depth Levels Usage Format Pool ppVolumeTexture>VolumeTexture9 pSharedHandle",
    "CreateRenderTarget": "Width Height Format MultiSample Quality Lockable ppSurface>Surface9 pSharedHandle",
    "CreateDepthStencilSurface": "Width Height Format MultiSample Quality Discard ppSurface>Surface9 pSharedHandle",
    "CreateOffscreenPlainSurface": "Width Height Format Pool ppSurface>Surface9 pSharedHandle",
    "CreateVertexDeclaration": "pVertexElements ppDecl>VertexDeclaration9",
    "CreateVertexShader": "pFunction ppShader>VertexShader9",
    "CreateQuery": "Type ppQuery>Query9",
    "CreateStateBlock": "Type ppSB>StateBlock9",
    "EndStateBlock": "ppSB>StateBlock9",
    "GetSurfaceLevel": "Level ppSurfaceLevel>Surface9",
    "GetRenderTarget": "RenderTargetIndex ppRenderTarget>Surface9",
    "GetDepthStencilSurface": "ppZStencilSurface>Surface9",
    "GetTexture": "Stage ppTexture>BaseTexture9",
    "GetVertexDeclaration": "ppDecl>VertexDeclaration9",
    "UpdateTexture": "pSourceTexture pDestinationTexture",
    "UpdateSurface": "pSourceSurface pSourceRect pDestinationSurface pDestPoint",
    "GetRenderTargetData": "pRenderTarget pDestSurface",
    "SetRenderTarget": "RenderTargetIndex pRenderTarget",
    "SetDepthStencilSurface": "pNewZStencil",
    "SetTransform": "State pMatrix",
    "MultiplyTransform": "State pMatrix",
    "SetViewport": "pViewport",
    "SetMaterial": "pMaterial",
    "SetLight": "Index pLight",
    "LightEnable": "Index Enable",
    "SetClipPlane": "Index pPlane",
    "SetRenderState": "State Value",
    "SetTexture": "Stage pTexture",
    "SetTextureStageState": "Stage Type Value",
    "SetSamplerState": "Sampler Type Value",
    "SetSoftwareVertexProcessing": "bSoftware",
    "SetVertexDeclaration": "pDecl",
    "SetFVF": "FVF",
    "SetVertexShader": "pShader",
    "SetVertexShaderConstantF": "StartRegister pConstantData Vector4fCount",
    "SetStreamSource": "StreamNumber pStreamData OffsetInBytes Stride",
    "SetStreamSourceFreq": "StreamNumber Setting",
    "SetIndices": "pIndexData",
    "DrawPrimitive": "PrimitiveType StartVertex PrimitiveCount",
    "DrawIndexedPrimitive": "PrimitiveType BaseVertexIndex MinVertexIndex NumVertices startIndex primCount",
    "DrawPrimitiveUP": "PrimitiveType PrimitiveCount pVertexStreamZeroData VertexStreamZeroStride",
    "DrawIndexedPrimitiveUP": "PrimitiveType MinVertexIndex NumVertices PrimitiveCount pIndexData IndexDataFormat "
    "pVertexStreamZeroData VertexStreamZeroStride",
    "ProcessVertices": "SrcStartIndex DestIndex VertexCount pDestBuffer pVertexDecl Flags",
    "Lock": "OffsetToLock SizeToLock ppbData> Flags",
    "LockRect": "Level pLockedRect> pRect Flags",
    "UnlockRect": "Level",
    "IDirect3DSurface9::LockRect": "pLockedRect> pRect Flags",
    "IDirect3DSurface9::UnlockRect": "",
    "LockBox": "Level pLockedVolume> pBox Flags",
    "Issue": "dwIssueFlags",
    "GetData": "pData dwSize dwGetDataFlags",
}
