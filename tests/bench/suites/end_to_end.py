"""OBJ files to raw dumps, against the same job on tinyobjloader; and a buffer too large to hold, against cp."""

import sys
from pathlib import Path

from kernel import LIT, OUT_OF_CACHE
from measuring import BENCH, Bench, Figure, Job, in_turn, output_of, remove, short

STATE = BENCH / "workloads" / "obj.json"
BASELINE_FVF = "XYZRHW|DIFFUSE|TEX1"


def obj_file(bench: Bench, style: str) -> Path:
    return bench.generated(f"{style}.obj", "make_obj.py", "{}", "--style", style, "--size", "100M")


def obj_folder(bench: Bench) -> Path:
    return bench.generated("batch", "make_obj.py", "{}", "--size", "100K", "--count", 1000)


def require_same_start(ours: Path, theirs: Path, bench: Bench) -> None:
    """The baseline writes texcoords even for a mesh that has none: they are cut off before comparing."""
    data = theirs.read_bytes()
    if len(data) != ours.stat().st_size // 20 * 28:
        sys.exit(f"{ours} and {theirs} differ in their number of vertices")
    theirs.write_bytes(b"".join(data[at:at + 20] for at in range(0, len(data), 28)))
    output_of([bench.vbproc, "diff", ours, theirs, "--fvf", "XYZRHW|DIFFUSE", "--color-tol", 1])


def compare(bench: Bench, name: str, files: list[Path], goal: float) -> None:
    our_folder, their_folder = bench.out("ours"), bench.out("theirs")
    job = Job([bench.vbproc, "process", *files, "-s", STATE, "-f", "raw", "--out-dir", our_folder], our_folder)
    baseline = Job([bench.programs / "tinyobj_baseline", their_folder, *files], their_folder)
    rounds = bench.rounds if len(files) == 1 else 4 * bench.rounds + 1  # Creating files takes an erratic time.
    ours, theirs = in_turn(rounds, job.warm_seconds, baseline.warm_seconds)
    if name == "scan":
        require_same_start(our_folder / "scan.raw", their_folder / "scan.raw", bench)
    else:
        output_of([bench.vbproc, "diff", our_folder, their_folder, "--fvf", BASELINE_FVF, "--color-tol", 1])
    note = f"{short(1000 * ours.median)} ms; baseline {short(1000 * theirs.median)} ms"
    bench.row(name, theirs / ours, note, least=goal)
    if len(files) == 1:
        peak = bench.peak_megabytes(job)
        bench.row(f"{name}, peak memory / file size", peak.times(1e6 / files[0].stat().st_size), most=1.5)


def stream_4_gb(bench: Bench) -> None:
    part = LIT.vertices(bench, OUT_OF_CACHE).read_bytes()
    source, dump = bench.out("4gb.raw"), bench.out("dump.vbd")
    with source.open("wb") as file:
        for _ in range(30):
            file.write(part)
    job = Job([bench.vbproc, "process", source, "--src-fvf", LIT.source_fvf, "-s", LIT.state, "-o", dump], dump)
    ours, copy = bench.race(job, Job(["cp", "--reflink=never", source, dump], dump), rounds=3)
    bench.row("4 GB raw to vbd, time / cp", ours / copy, f"{short(ours.median)} s; cp {short(copy.median)} s", most=2)
    peak: Figure = bench.peak_megabytes(job)
    bench.row("4 GB raw to vbd, peak MB", peak, most=256)
    remove(source)


def run(bench: Bench) -> None:
    bench.heading("OBJ to raw dump: times the tinyobjloader baseline")
    for style in "model", "scan":
        compare(bench, style, [obj_file(bench, style)], 13)
    compare(bench, "1,000 small files", sorted(obj_folder(bench).glob("*.obj")), 9)
    stream_4_gb(bench)
