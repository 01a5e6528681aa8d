"""Every command on every dump format, at three sizes, from an OBJ unlike the ones that the reader was tuned on."""

import math
from dataclasses import dataclass
from pathlib import Path

from end_to_end import STATE
from kernel import LIT, OUT_OF_CACHE
from measuring import Bench, Command, Figure, Job, in_turn, output_of, short

SIZES = 1_000, 1_000_000, 10_000_000
SOURCE_FVF = "XYZ|NORMAL|TEX1"
READ_GOALS = {"json": 100, "csv": 300}  # MB/s
WRITE_GOALS = {"json": 500, "csv": 500}


def obj_tile() -> bytes:
    """1,000 vertices with long decimals, in quads with relative indices, so that the text can be repeated."""
    lines = []
    for row in range(25):
        for column in range(40):
            a, b = row / 8, column / 6.5
            x, y, z = math.sin(a) * math.cos(b), math.cos(a), math.sin(a) * math.sin(b)
            lines += [f"v {20 * x} {20 * y} {20 * z}", f"vn {x} {y} {z}", f"vt {row / 24} {column / 39}"]
    for corner in (40 * row + column - 1000 for row in range(24) for column in range(39)):
        lines.append("f " + " ".join(f"{i}/{i}/{i}" for i in (corner, corner + 1, corner + 41, corner + 40)))
    return "\r\n".join([*lines, ""]).encode()


@dataclass(frozen=True)
class Case:
    job: Job
    counted: Path  # the file whose size its rate counts
    through_library: Command = ()  # prints the seconds of the same work, with no start-up and no output file


def cases_on(bench: Bench, vertices: int) -> dict[str, Case]:
    """In an order in which each finds its input."""
    def file_named(name: str) -> Path:
        return bench.out(f"{vertices}-{name}")

    vbproc, obj, dump = bench.vbproc, file_named("mesh.obj"), file_named("dump.vbd")
    with obj.open("wb") as file:
        file.writelines([obj_tile()] * (vertices // 1000))
    mesh = {name: file_named(f"mesh.{name}") for name in ("vbd", "raw", "json", "csv")}
    for path in mesh.values():
        output_of([vbproc, "inspect", obj, "-o", path])

    def processing(source: Path, out: Path, counted: Path) -> Case:
        layout = ["--src-fvf", SOURCE_FVF] if source.suffix == ".raw" else []
        job = Job([vbproc, "process", source, *layout, "-s", STATE, "-o", out], out)
        return Case(job, counted, [bench.programs / "vbproc_library_bench", STATE, source, SOURCE_FVF, out])

    cases = {f"read {name}": processing(path, dump, path) for name, path in {"obj": obj, **mesh}.items()}
    for name in "vbd", "raw", "json", "csv", "txt":
        out = file_named(f"out.{name}")
        cases[f"write {name}"] = processing(mesh["vbd"], out, out)
    picture = file_named("picture.png")
    for name, arguments in {
        "process --fit": ["process", mesh["vbd"], "-s", STATE, "--fit", "-o", file_named("fit.vbd")],
        "check": ["check", mesh["vbd"], "-s", STATE],
        "inspect": ["inspect", mesh["vbd"]],
        "inspect --guess": ["inspect", mesh["raw"], "--guess"],
        "explain": ["explain", mesh["vbd"], "-s", STATE, "--vertex", vertices - 1],
        "preview": ["preview", mesh["vbd"], "-s", STATE, "-o", picture],
        "diff": ["diff", file_named("out.vbd"), file_named("out.raw")],
    }.items():
        cases[name] = Case(Job([vbproc, *arguments]), mesh["vbd"])
    return cases


def every_command(bench: Bench) -> None:
    seconds: dict[str, list[Figure]] = {}
    peaks: dict[str, list[Figure]] = {}
    library_seconds: dict[str, list[float]] = {}
    rates = {}
    by_size = [cases_on(bench, vertices) for vertices in SIZES]
    for name in by_size[0]:
        cases = [of_one_size[name] for of_one_size in by_size]
        peaks[name] = [bench.peak_megabytes(case.job) for case in cases]
        seconds[name] = in_turn(3, *(case.job.seconds for case in cases))
        if cases[0].through_library:
            library_seconds[name] = [float(output_of(case.through_library)) for case in cases]
        rates[name] = seconds[name][1].per(cases[1].counted.stat().st_size / 1e6)

    bench.heading("Each command at 1M vertices, slowest first: MB/s")
    for name in sorted(rates, key=lambda name: rates[name].median):
        verb, _, kind = name.partition(" ")
        goal = {"read": READ_GOALS, "write": WRITE_GOALS}.get(verb, {}).get(kind, 0)
        note = ", ".join(short(1000 * times.median) for times in seconds[name]) + " ms at 1,000, 1M, 10M"
        if name in library_seconds:
            note += "; library " + ", ".join(short(1000 * time) for time in library_seconds[name])
        bench.row(name, rates[name], note, least=goal)
    bench.heading("Each command at 10M vertices: times the cost at 1M")
    for name in rates:
        bench.row(f"{name}, time", seconds[name][2] / seconds[name][1], most=12)
        bench.row(f"{name}, memory", peaks[name][2] / peaks[name][1], f"{short(peaks[name][2].median)} MB", most=12)


def single_goals(bench: Bench) -> None:
    bench.heading("Diagnosing")
    call = [LIT.vertices(bench, OUT_OF_CACHE), "--src-fvf", LIT.source_fvf, "-s", LIT.state]
    a, b = bench.out("a.vbd"), bench.out("b.vbd")
    output_of([bench.vbproc, "process", *call, "-o", b])
    jobs = Job([bench.vbproc, "process", *call, "-o", a], a), Job([bench.vbproc, "check", *call])
    process, check = bench.race(*jobs, rounds=21)
    bench.row("check, % of process on 4M vertices", (check / process).times(100), most=10)
    diff, compare = bench.race(Job([bench.vbproc, "diff", a, b]), Job(["cmp", a, b]))
    bench.row("diff of equal 4M-vertex dumps, time / cmp", diff / compare, f"{short(1000 * diff.median)} ms", most=3)

    surface = bench.generated("surface.obj", "make_obj.py", "{}", "--style", "scan", "--size", "39M")
    picture = bench.out("picture.png")
    (preview,) = bench.race(Job([bench.vbproc, "preview", surface, "--fit", "--gen-normals", "-o", picture], picture))
    bench.row("preview of 1M triangles, seconds", preview, most=1)


def run(bench: Bench) -> None:
    every_command(bench)
    single_goals(bench)
