"""The pipeline alone, on one thread, against Wine's ProcessVertices and llvmpipe."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measuring import BENCH, Bench, Command, Figure, in_turn, output_of, short

IN_CACHE, OUT_OF_CACHE = 16_384, 4_194_304


@dataclass(frozen=True)
class Workload:
    name: str
    source_fvf: int
    dest_fvf: int
    wine_does_it_all: bool
    goal: float  # times the better peer, in cache on AVX-512

    @property
    def state(self) -> Path:
        return BENCH / "workloads" / f"{self.name}.json"

    def vertices(self, bench: Bench, count: int) -> Path:
        return bench.generated(f"{self.name}{count}.raw", "make_vertices.py", self.name, count, "{}")


TRANSFORM = Workload("transform", 0x102, 0x104, True, 5)
LIT = Workload("lit", 0x112, 0x144, True, 5)
HEAVY = Workload("heavy", 0x112, 0x2C4, False, 3)
SKINNED = Workload("skinned", 0x111C, 0x144, False, 4)
WORKLOADS = TRANSFORM, LIT, HEAVY, SKINNED


def rate(command: Command) -> float:
    return float(json.loads(output_of(command))["mvertices_per_s"])


def share_of_memcpy(command: Command) -> float:
    report = json.loads(output_of(command))
    return float(100 * report["memcpy_seconds"] / report["seconds"])


def require_agreement(bench: Bench, pair: Command, exact: bool) -> None:
    """One vertex in a million may differ from a peer's: it lies on the very edge of a light's range."""
    tolerance = ["--exact"] if exact else ["--rel-tol", "1e-4", "--color-tol", "1"]
    report = json.loads(output_of([bench.vbproc, "diff", *pair, *tolerance, "--report", "json"], worst_status=1))
    differing = sum(element["vertex_count"] for element in report["elements"])
    if not report["equal"] and not 0 < differing <= report["vertex_count"] // 10**6:
        raise SystemExit(f"the results disagree: {report['findings']}")


def compare(bench: Bench, work: Workload, count: int, avx512: bool) -> None:
    call = [work.state, work.vertices(bench, count), hex(work.source_fvf), 300 if count == IN_CACHE else 5]
    ours = bench.programs / "vbproc_bench"
    programs: dict[str, Command] = {"vbproc": [ours]}
    if avx512 and count == IN_CACHE:
        programs["vbproc on AVX2"] = ["env", "VBPROC_TARGET=AVX2", ours]
    for width in (256, 512) if avx512 else (256,):
        programs[f"llvmpipe {width}"] = ["env", f"LP_NATIVE_VECTOR_WIDTH={width}", bench.programs / "llvmpipe_peer"]
    if work.wine_does_it_all:
        programs["Wine"] = ["env", f"WINEPREFIX={bench.work / 'wine'}", BENCH / "peers" / "run-in-wine",
                            bench.programs / "wine_peer.exe"]
    dumps = {name: bench.out(f"{name}.raw") for name in programs}
    timings = [partial(rate, [*command, *call, dumps[name]]) for name, command in programs.items()]
    rates = dict(zip(programs, in_turn(bench.rounds, *timings)))

    for name in programs.keys() - {"vbproc"}:
        require_agreement(bench, [dumps["vbproc"], dumps[name], "--fvf", hex(work.dest_fvf)], name.startswith("vbproc"))

    def row(label: str, side: str, peers: list[str], goal: float) -> None:
        best = max(peers, key=lambda peer: rates[peer].median)
        note = f"{short(rates[side].median)} Mvertices/s; {best} {short(rates[best].median)}"
        bench.row(f"{work.name}, {label}", rates[side] / rates[best], note, least=goal)

    peers = [name for name in programs if not name.startswith("vbproc")]
    if count == OUT_OF_CACHE:
        row("4M vertices", "vbproc", peers, 3 if avx512 else 0)
        shares: Figure = in_turn(bench.rounds, partial(share_of_memcpy, [ours, *call]))[0]
        bench.row(f"{work.name}, 4M vertices, % of memcpy", shares)
    elif avx512:
        row("16k vertices", "vbproc", peers, work.goal)
        row("16k vertices, AVX2", "vbproc on AVX2", [name for name in peers if name != "llvmpipe 512"], 2)
    else:
        row("16k vertices", "vbproc", peers, 2)


def run(bench: Bench) -> None:
    bench.heading("The kernel: times the better peer")
    avx512 = "avx512vl" in Path("/proc/cpuinfo").read_text()
    for count in IN_CACHE, OUT_OF_CACHE:
        for work in WORKLOADS:
            compare(bench, work, count, avx512)
