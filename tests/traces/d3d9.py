"""A made-up Direct3D 9 program, whose calls are written down as apitrace would record them.

    program = Program()
    buffer = program.device.CreateVertexBuffer(96, D3DUSAGE.WRITEONLY, D3DFVF.XYZ, D3DPOOL.MANAGED)
    program.fill(buffer, bytes(96))
    Path("made.trace").write_bytes(program.file())

Outputs are left out of a call's arguments, and so may be NULLs at the end.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from d3d9_types import D3D, D3DCREATE, D3DLOCK, SIGNATURES, PresentParameters
from trace_writer import Address, TraceWriter, snappy_file

HAL = 1


@dataclass
class Count:
    references: int = 1


@dataclass
class Com:
    """An interface pointer. Any attribute is one of its methods, and returns the call's output."""

    program: Program
    interface: str
    address: int
    count: Count = field(default_factory=Count)

    def __getattr__(self, method: str) -> Callable[..., Com]:
        return partial(self.program.call, self, method)

    def Release(self, left: int | None = None) -> None:
        self.count.references -= 1
        self.program.call(self, "Release", result=max(self.count.references, 0) if left is None else left)


class Program(TraceWriter):
    def __init__(
        self,
        behavior: int = D3DCREATE.HARDWARE_VERTEXPROCESSING,
        extended: bool = False,
        parameters: PresentParameters = PresentParameters(),
        first_address: int = 0x7FF6_0000_0000,
        version: int = 6,
    ) -> None:
        super().__init__(version)
        self._next_address = first_address
        self.factory = Com(self, "IDirect3D9Ex" if extended else "IDirect3D9", self._allocate())
        where = Address(self.factory.address)
        if extended:
            self.leave(self.enter("Direct3DCreate9Ex", ["SDKVersion", "ppD3D"], {0: 32}), {1: [where]}, D3D.OK)
        else:
            self.leave(self.enter("Direct3DCreate9", ["SDKVersion"], {0: 32}), {}, where)
        create = self.factory.CreateDeviceEx if extended else self.factory.CreateDevice
        self.device = create(0, HAL, None, behavior, parameters)

    @property
    def last(self) -> int:
        """The number of the latest call."""
        return self.call_count - 1

    def file(self) -> bytes:
        return snappy_file(self.stream())

    def call(
        self, this: Com, method: str, *given: object, result: int | None = D3D.OK, gives: Com | None = None
    ) -> Com:
        """`gives` is the output, if it is not a new object. With `result` None, the call never returns."""
        name = f"{this.interface}::{method}"
        specs = ["this", *SIGNATURES.get(name, SIGNATURES.get(method, "")).split()]
        values = iter([this, *given])
        inputs: dict[int, object] = {}
        outputs: dict[int, object] = {}
        output = this
        for index, spec in enumerate(specs):
            if spec.endswith("<>"):
                outputs[index] = [next(values)]
            elif ">" in spec:
                output = gives or Com(self, "IDirect3D" + spec.split(">")[1], self._allocate())
                outputs[index] = [Address(output.address)]
            else:
                inputs[index] = self._as_argument(next(values, None))
        number = self.enter(name, [spec.split(">")[0].rstrip("<") for spec in specs], inputs)
        if result is not None:
            self.leave(number, outputs if result < 0x80000000 else {}, result)
        if method == "GetSurfaceLevel":
            output.count = this.count
        if gives or method in ("GetSurfaceLevel", "AddRef"):
            output.count.references += 1
        return output

    def memcpy(self, memory: Com, data: bytes) -> None:
        fake = b"\5\1"
        arguments = {0: Address(memory.address), 1: data, 2: len(data)}
        self.leave(self.enter("memcpy", ["dest", "src", "n"], arguments, fake), {})

    def fill(self, buffer: Com, data: bytes, offset: int = 0, flags: int = 0) -> int:
        """Locks a range, which holds `data` at the Unlock. Returns the number of the Lock."""
        memory = buffer.Lock(offset, len(data), D3DLOCK(flags))
        number = self.last
        self.memcpy(memory, data)
        buffer.Unlock()
        return number

    def _allocate(self) -> int:
        self._next_address += 0x10_0000
        return self._next_address

    @staticmethod
    def _as_argument(value: object) -> object:
        if isinstance(value, Com):
            return Address(value.address)
        # A struct is passed through a pointer.
        return [value] if isinstance(value, tuple) else value
