"""Running programs against the clock, and printing what was found."""

import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

BENCH = Path(__file__).resolve().parents[1]
ROOT = BENCH.parents[1]
Command = Sequence[object]


def words(command: Command) -> list[str]:
    return [str(word) for word in command]


def output_of(command: Command, worst_status: int = 0) -> str:
    done = subprocess.run(words(command), capture_output=True, text=True, check=False)
    if not 0 <= done.returncode <= worst_status:
        sys.exit(f"{' '.join(words(command)[:12])} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Job:
    """A command to time from start to exit."""

    command: Command
    fresh: Path | None = None  # removed before each run
    status: int = 0

    def seconds(self, prefix: Command = ()) -> float:
        if self.fresh:
            remove(self.fresh)
        arguments = words([*prefix, *self.command])
        start = time.perf_counter()
        done = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        elapsed = time.perf_counter() - start
        if done.returncode != self.status:
            sys.exit(f"{' '.join(arguments[:12])} gave {done.returncode}:\n{done.stderr.decode()[-2000:]}")
        return elapsed

    def warm_seconds(self) -> float:
        """Of the second of two runs. A virtual machine hands idle memory back, and the first pays to get it again."""
        self.seconds()
        return self.seconds()


@dataclass(frozen=True)
class Figure:
    """One value for each round."""

    rounds: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.rounds)

    def __truediv__(self, other: "Figure") -> "Figure":
        return Figure([a / b for a, b in zip(self.rounds, other.rounds)])

    def per(self, amount: float) -> "Figure":
        """Turns times into rates."""
        return Figure([amount / seconds for seconds in self.rounds])

    def times(self, factor: float) -> "Figure":
        return Figure([value * factor for value in self.rounds])


def in_turn(rounds: int, *measurements: Callable[[], float]) -> list[Figure]:
    """Takes turns, so that a change in the machine's speed meets every side alike."""
    table = [[measure() for measure in measurements] for _ in range(rounds)]
    return [Figure(column) for column in zip(*table)]


def short(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


@dataclass
class Bench:
    programs: Path
    work: Path
    rounds: int
    missed: list[str] = field(default_factory=list)

    @property
    def vbproc(self) -> Path:
        return self.programs / "vbproc"

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        """An input that is kept for later runs. It has a folder of its own, for its side files."""
        folder = self.work / "inputs" / name.replace(".", "_")
        if not (folder / "complete").exists():
            remove(folder)
            folder.mkdir(parents=True)
            make(folder / name)
            (folder / "complete").touch()
        return folder / name

    def generated(self, name: str, script: str, *arguments: object) -> Path:
        """As `made`, by one of the generators. "{}" among its arguments stands for the file."""
        def make(path: Path) -> None:
            output_of([sys.executable, "-B", BENCH / script, *(path if word == "{}" else word for word in arguments)])

        return self.made(name, make)

    def out(self, name: str) -> Path:
        (self.work / "out").mkdir(parents=True, exist_ok=True)
        return self.work / "out" / name

    def race(self, *jobs: Job, rounds: int | None = None) -> list[Figure]:
        """The jobs' times, after a run of each to fill the page cache."""
        for job in jobs:
            job.seconds()
        return in_turn(rounds or self.rounds, *(job.seconds for job in jobs))

    def peak_megabytes(self, job: Job) -> Figure:
        """Through GNU time, since a child of this process would start from the interpreter's own peak."""
        job.seconds(prefix=["/usr/bin/time", "--quiet", "-f", "%M", "-o", self.out("peak")])
        return Figure([int(self.out("peak").read_text()) * 1024 / 1e6])

    def heading(self, text: str) -> None:
        print(f"\n## {text}\n\n| | median | range | goal | |\n| --- | --- | --- | --- | --- |", flush=True)

    def row(self, name: str, figure: Figure, note: str = "", least: float = 0, most: float = 0) -> None:
        goal = f"≥ {short(least)}" if least else f"≤ {short(most)}" if most else ""
        if figure.median < least or figure.median > most > 0:
            goal += " **missed**"
            self.missed.append(name)
        spread = f"{short(min(figure.rounds))} to {short(max(figure.rounds))}" if len(figure.rounds) > 1 else ""
        print(f"| {name} | {short(figure.median)} | {spread} | {goal} | {note} |", flush=True)
