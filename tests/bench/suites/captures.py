"""`audit` on captures shaped like a game's, against `apitrace dump` and against merely unpacking them."""

from measuring import Bench, Job, short


def run(bench: Bench) -> None:
    game, blobs, long_game = (
        bench.generated(f"{name}.trace", "game_capture.py", "{}", "--size", size, "--blob-share", share)
        for name, size, share in (("game", 1e9, 0.5), ("blobs", 1e9, 0.9), ("long_game", 1e10, 0.5))
    )
    bench.heading("Auditing captures")
    audit = Job([bench.vbproc, "audit", game, "--strict"])
    ours, theirs = bench.race(audit, Job(["apitrace", "dump", game]), rounds=3)
    note = f"{short(ours.median)} s; apitrace {short(theirs.median)} s"
    bench.row("1 GB, times apitrace dump", theirs / ours, note, least=5)
    peak = bench.peak_megabytes(audit)
    bench.row("1 GB, peak MB", peak, most=256)
    bench.row("10 GB, peak MB", bench.peak_megabytes(Job([bench.vbproc, "audit", long_game])), most=1.1 * peak.median)

    ours, floor = bench.race(Job([bench.vbproc, "audit", blobs]), Job([bench.programs / "snappy_peer", blobs]))
    bench.row("90% blobs, time / bare Snappy", ours / floor, f"{short(ours.median)} s", most=2)
