"""Writes apitrace's capture format. Python's own types stand for its values: see TraceWriter.value."""

from __future__ import annotations

import enum
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

CHUNK_BYTES = 1 << 20
NO_RESULT = object()


@dataclass(frozen=True)
class Address:
    value: int


@dataclass(frozen=True)
class Encoded:
    """A value that is in the format already."""

    data: bytes


def uint(number: int) -> bytes:
    out = bytearray()
    while number >= 0x80:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*out, number])


def string(text: str) -> bytes:
    return uint(len(text.encode())) + text.encode()


def integer(number: int) -> bytes:
    return b"\3" + uint(-number) if number < 0 else b"\4" + uint(number)


def stored_snappy(data: bytes) -> bytes:
    """A Snappy block that is one literal."""
    return uint(len(data)) + b"\xfc" + struct.pack("<I", len(data) - 1) + data


def snappy_chunk(data: bytes, compress: Callable[[bytes], bytes] = stored_snappy) -> bytes:
    block = compress(data)
    return struct.pack("<I", len(block)) + block


def snappy_file(stream: bytes, chunk_bytes: int = CHUNK_BYTES) -> bytes:
    return b"at" + b"".join(snappy_chunk(stream[at : at + chunk_bytes]) for at in range(0, len(stream), chunk_bytes))


class TraceWriter:
    """`events` is the unpacked stream, in pieces. The call number of each leave event is a piece of its own."""

    def __init__(self, version: int = 6) -> None:
        self.version = version
        header = uint(6) + string("process.name") + string("program.exe") + string("") if version >= 6 else b""
        self.events: list[bytes | int] = [uint(version) + header]
        self.call_count = 0
        self.thread = 0
        self._ids: dict[str, dict[object, int]] = {}

    def stream(self) -> bytes:
        return b"".join(uint(piece) if isinstance(piece, int) else piece for piece in self.events)

    def enter(self, name: str, names: Sequence[str], arguments: Mapping[int, object], details: bytes = b"") -> int:
        """Returns the call's number."""
        signature = self._signature("call", name, lambda: string(name) + self._names(names))
        if self.version < 4:
            head, details = signature, b"\3" + uint(self.thread) + details
        else:
            head = uint(self.thread) + signature
        self.events.append(b"\0" + head + self._arguments(arguments) + details + b"\0")
        self.call_count += 1
        return self.call_count - 1

    def leave(self, number: int, outputs: Mapping[int, object], result: object = NO_RESULT) -> None:
        details = self._arguments(outputs) + (b"" if result is NO_RESULT else b"\2" + self.value(result))
        self.events += [b"\1", number, details + b"\0"]

    def value(self, value: object) -> bytes:
        """A list is an array, and so a pointer if it has one item. A named tuple is a struct."""
        if value is None:
            return b"\0"
        if isinstance(value, Encoded):
            return value.data
        if isinstance(value, Address):
            return b"\x0d" + uint(value.value)
        if isinstance(value, enum.IntFlag):
            return b"\x0a" + self._named_values("bitmask", type(value), uint) + uint(int(value))
        if isinstance(value, enum.IntEnum):
            return b"\x09" + self._named_values("enum", type(value), integer) + integer(int(value))
        if isinstance(value, int):
            return integer(value)
        if isinstance(value, float):
            return b"\5" + struct.pack("<f", value)
        if isinstance(value, bytes):
            return b"\x08" + uint(len(value)) + value
        if isinstance(value, list):
            return b"\x0b" + uint(len(value)) + b"".join(map(self.value, value))
        if isinstance(value, tuple):
            fields: Sequence[str] = getattr(value, "_fields")
            head = self._signature("struct", type(value), lambda: string(type(value).__name__) + self._names(fields))
            return b"\x0c" + head + b"".join(map(self.value, value))
        raise TypeError(f"a capture cannot hold {value!r}")

    def _arguments(self, arguments: Mapping[int, object]) -> bytes:
        return b"".join(b"\1" + uint(index) + self.value(value) for index, value in arguments.items())

    def _signature(self, sort: str, key: object, spell: Callable[[], bytes]) -> bytes:
        ids = self._ids.setdefault(sort, {})
        if key in ids:
            return uint(ids[key])
        ids[key] = len(ids)
        return uint(ids[key]) + spell()

    def _named_values(self, sort: str, names: type[enum.Enum], encode: Callable[[int], bytes]) -> bytes:
        """A class's name is the prefix of its members': D3DPOOL.MANAGED is D3DPOOL_MANAGED."""
        members = names.__members__

        def spell() -> bytes:
            pairs = (string(f"{names.__name__}_{name}") + encode(member.value) for name, member in members.items())
            return uint(len(members)) + b"".join(pairs)

        return self._signature(sort, names, spell)

    @staticmethod
    def _names(names: Sequence[str]) -> bytes:
        return uint(len(names)) + b"".join(map(string, names))
