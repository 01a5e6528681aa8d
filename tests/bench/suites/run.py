"""Runs vbproc beside its peers and prints the figures as Markdown. Exit status 1 if a goal is missed."""

import argparse
import sys
from pathlib import Path

import batches
import captures
import commands
import end_to_end
import kernel
import kernel_cliffs
import mesh_formats
from measuring import Bench, remove

SUITES = {
    "kernel": kernel.run,
    "cliffs": kernel_cliffs.run,
    "obj": end_to_end.run,
    "formats": mesh_formats.run,
    "commands": commands.run,
    "batches": batches.run,
    "captures": captures.run,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; default: all")
    parser.add_argument("--programs", type=Path, default=Path("build"), help="where vbproc and the peers were built")
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="for inputs and outputs; needs 25 GB")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")

    bench = Bench(options.programs.resolve(), options.work.resolve(), options.rounds)
    for name in options.suites or SUITES:
        remove(bench.work / "out")
        SUITES[name](bench)
    remove(bench.work / "out")
    print(f"\nMissed: {'; '.join(bench.missed)}" if bench.missed else "\nEvery goal is met.")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
