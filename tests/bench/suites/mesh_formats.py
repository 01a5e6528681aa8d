"""Reading each model format against assimp's import, and how the cost grows with the input."""

import json
from collections.abc import Callable
from pathlib import Path

from end_to_end import obj_file
from measuring import Bench, Job, in_turn, output_of, short

MEGABYTE = 10**6


def plain(bench: Bench, kind: str, extension: str, option: str = "--size") -> Callable[[int], Path]:
    return lambda n: bench.generated(f"{kind}{n}.{extension}", "plain_meshes.py", kind, "{}", option, n)


def scene(bench: Bench, extension: str, option: str = "--size") -> Callable[[int], Path]:
    return lambda n: bench.generated(f"{option[2:]}{n}.{extension}", "scene_meshes.py", "{}", option, n)


def reading(bench: Bench, path: Path) -> Job:
    """`inspect` reads every vertex and index. Its time includes starting the program; assimp's does not."""
    return Job([bench.vbproc, "inspect", path, "--report", "json"])


def against_assimp(bench: Bench, name: str, path: Path, goal: float) -> None:
    triangles = json.loads(output_of(reading(bench, path).command))["triangle_count"]

    def assimp_seconds() -> float:
        report = json.loads(output_of([bench.programs / "assimp_peer", path]))
        if report["faces"] != triangles:
            raise SystemExit(f"{path}: assimp has {report['faces']} faces, and vbproc {triangles} triangles")
        return float(report["seconds"])

    ours, theirs = in_turn(bench.rounds, reading(bench, path).seconds, assimp_seconds)
    bench.row(name, theirs / ours, f"{short(1000 * ours.median)} ms; assimp {short(1000 * theirs.median)} ms", goal)


def growth(bench: Bench, name: str, make: Callable[[int], Path], large: int) -> None:
    jobs = [reading(bench, make(amount)) for amount in (large // 10, large)]
    small_times, large_times = bench.race(*jobs)
    small_peak, large_peak = (bench.peak_megabytes(job) for job in jobs)
    bench.row(f"{name}, time", large_times / small_times, f"{short(1000 * large_times.median)} ms", most=12)
    bench.row(f"{name}, memory", large_peak / small_peak, f"{short(large_peak.median)} MB", most=12)


def run(bench: Bench) -> None:
    def obj(size: int) -> Path:
        if size == 100 * MEGABYTE:
            return obj_file(bench, "model")
        return bench.generated(f"model{size}.obj", "make_obj.py", "{}", "--size", size)

    formats = {
        "OBJ": (obj, 3),
        "text .x": (scene(bench, "x"), 3),
        "binary PLY": (plain(bench, "ply-binary", "ply"), 3),
        "ASCII PLY": (plain(bench, "ply-ascii", "ply"), 2),
        "binary STL": (plain(bench, "stl-binary", "stl"), 2),
        "ASCII STL": (plain(bench, "stl-ascii", "stl"), 1.5),
        "GLB": (scene(bench, "glb"), 1.5),
        "glTF with base64": (scene(bench, "gltf"), 0),
    }
    bench.heading("Reading 100 MB: times assimp")
    for name, (make, goal) in formats.items():
        against_assimp(bench, name, make(100 * MEGABYTE), goal)

    bench.heading("Reading ten times the input: times the cost")
    for name, (make, _) in formats.items():
        growth(bench, f"100 MB of {name}", make, 100 * MEGABYTE)
    growth(bench, "a convex polygon of 1M corners", plain(bench, "convex", "obj", "--count"), 1_000_000)
    growth(bench, "a fan of 1M triangles", plain(bench, "fan", "obj", "--count"), 1_000_000)
    growth(bench, "100,000 materials", plain(bench, "materials", "obj", "--count"), 100_000)
    growth(bench, "100,000 .x frames", scene(bench, "x", "--frames"), 100_000)
    growth(bench, "100,000 glTF nodes", scene(bench, "glb", "--frames"), 100_000)

    bench.heading("A concave polygon of 100,000 corners: seconds")
    for shape in "star", "comb", "spiral":
        bench.row(shape, bench.race(reading(bench, plain(bench, shape, "obj", "--count")(100_000)))[0], most=2)
