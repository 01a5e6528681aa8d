"""States and sources that the four workloads do not have, each against its nearest ordinary one."""

import json
import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from kernel import HEAVY, IN_CACHE, LIT, TRANSFORM, WORKLOADS, Workload, rate
from measuring import Bench, in_turn, output_of, short

State = dict[str, Any]


def state_of(work: Workload, **render_states: object) -> State:
    state: State = json.loads(work.state.read_text().split("\n", 1)[1])
    state["render_states"] |= render_states
    del state["process"]
    return state


class Cliffs:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def rewritten(self, work: Workload, change: Callable[[bytes], bytes], count: int = IN_CACHE) -> Path:
        data = work.vertices(self.bench, IN_CACHE).read_bytes()
        stride = len(data) // IN_CACHE
        path = self.bench.out("changed.raw")
        path.write_bytes(b"".join(change(data[i * stride:(i + 1) * stride]) for i in range(count)))
        return path

    def with_layout(self, raw: Path, *layout: object) -> Path:
        path = self.bench.out("changed.vbd")
        output_of([self.bench.vbproc, "inspect", raw, *layout, "-o", path])
        return path

    def row(
        self, name: str, work: Workload, state: State, mesh: Path | None = None, fvf: int = 0, most: float = 0
    ) -> None:
        program, usual = self.bench.programs / "vbproc_bench", work.vertices(self.bench, IN_CACHE)
        state_file = self.bench.out("state.json")
        state_file.write_text(json.dumps(state))
        before, after = in_turn(
            self.bench.rounds,
            partial(rate, [program, work.state, usual, work.source_fvf, 200]),
            partial(rate, [program, state_file, mesh or usual, fvf or work.source_fvf, 200]),
        )
        self.bench.row(f"{work.name}, {name}", before / after, f"{short(after.median)} Mvertices/s", most=most)

    def small_subsets(self) -> Path:
        """A material for every 8 triangles."""
        vertices = list(struct.iter_unpack("<8f", LIT.vertices(self.bench, IN_CACHE).read_bytes()))
        count = IN_CACHE // 24 * 24
        lines = ["mtllib subsets.mtl"]
        lines += ["v {} {} {}\nvn {} {} {}\nvt {} {}".format(*vertex) for vertex in vertices[:count]]
        for first in range(0, count, 3):
            lines += [f"usemtl m{first}"] * (first % 24 == 0)
            lines.append("f " + " ".join(f"{i}/{i}/{i}" for i in range(first + 1, first + 4)))
        materials = (f"newmtl m{first}\nKd {first / count} 1 1\n" for first in range(0, count, 24))
        self.bench.out("subsets.mtl").write_text("".join(materials))
        self.bench.out("subsets.obj").write_text("\n".join(lines))
        return self.bench.out("subsets.obj")


def run(bench: Bench) -> None:
    bench.heading("The kernel on other states: time for each vertex, against the workload as it is")
    cliffs = Cliffs(bench)
    for work in WORKLOADS:
        cliffs.row("clipping on", work, state_of(work, CLIPPING=True), most=4 / 3)
    close_up = state_of(LIT, CLIPPING=True)
    close_up["transforms"]["view"][3][2] = 2.5
    cliffs.row("clipping on, partly outside the frustum", LIT, close_up)

    odd = cliffs.with_layout(cliffs.rewritten(LIT, lambda v: v + b"12345"), "--src-fvf", LIT.source_fvf, "--stride", 37)
    cliffs.row("stride 37", LIT, state_of(LIT), odd)
    eight_sets = cliffs.rewritten(LIT, lambda v: v + v[-8:] * 7)
    cliffs.row("8 texcoord sets (2.9 times the bytes)", LIT, state_of(LIT), eight_sets, 0x812)
    no_material = {key: value for key, value in state_of(LIT).items() if key != "material"}
    cliffs.row("a subset every 24 vertices", LIT, no_material, cliffs.small_subsets())
    many_lights = state_of(HEAVY)
    many_lights["lights"] *= 32
    cliffs.row("256 lights (32 times as many)", HEAVY, many_lights)
    denormals = cliffs.rewritten(LIT, lambda v: struct.pack("<3f", 1e-40, -3e-41, 2e-39) * 2 + v[24:])
    cliffs.row("denormal positions and normals", LIT, state_of(LIT), denormals)
    for work in TRANSFORM, LIT:
        for count in 4, 20, 100:
            cliffs.row(f"calls of {count} vertices", work, state_of(work), cliffs.rewritten(work, bytes, count))
