"""What a build system sees: the cost of one small step, and of thousands of assets in one command."""

from pathlib import Path

from end_to_end import STATE
from measuring import Bench, Job, short


def small_files(bench: Bench, count: int) -> Path:
    return bench.generated(f"small{count}", "make_obj.py", "{}", "--size", "6K", "--count", count)


def run(bench: Bench) -> None:
    bench.heading("Batches")
    dump, folder = bench.out("one.vbd"), bench.out("dumps")
    one_mesh = Job([bench.vbproc, "process", small_files(bench, 1000) / "mesh_0000.obj", "-s", STATE, "-o", dump], dump)
    bench.row("one small mesh from start to exit, ms", bench.race(one_mesh, rounds=101)[0].times(1000), most=10)

    few, many = (
        Job([bench.vbproc, "process", small_files(bench, count), "-s", STATE, "--out-dir", folder], folder)
        for count in (1000, 10_000)
    )
    few_times, many_times = bench.race(few, many)
    note = f"{short(1000 * few_times.median)} and {short(1000 * many_times.median)} ms"
    bench.row("10,000 files, time / 1,000 files", many_times / few_times, note, most=12)
    bench.row("10,000 files that are up to date, ms", bench.race(Job(many.command))[0].times(1000))
    bench.row("10,000 files, peak MB", bench.peak_megabytes(many))
