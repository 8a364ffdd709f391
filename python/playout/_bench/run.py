"""Measuring the suite, and a run as text and JSON."""

from __future__ import annotations

import contextlib
import platform
import statistics
import subprocess
import sys
import time
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.machine import instruction_set
from playout._bench import suite
from playout._display.text import text_table

FORMAT = "playout bench"
FORMAT_VERSION = 1
MAX_ROUNDS = 100
DEFAULT_ROUNDS = 7


@dataclass(frozen=True)
class Measurement:
    name: str
    unit: str
    count: int
    """The units of work in one round."""
    rates: tuple[float, ...]
    """Units a CPU second, in each round."""

    @property
    def rate(self) -> float:
        return statistics.median(self.rates)


@dataclass(frozen=True)
class BenchResult:
    suite: int
    playout: str
    cpu: str
    instruction_set: str
    signatures: dict[str, str]
    """"rules", "play" and "search", each only if all its rows were run."""
    rows: tuple[Measurement, ...]

    def to_dict(self) -> dict[str, Any]:
        rows = [asdict(row) | {"rates": list(row.rates), "rate": row.rate} for row in self.rows]
        return {"format": FORMAT, "version": FORMAT_VERSION, **asdict(self), "rows": rows}

    def framed(self, table: Sequence[Sequence[str]]) -> str:
        """A table between this run's machine and its signatures."""
        heading = f"playout {self.playout}, suite {self.suite}: one core of {self.cpu}, {self.instruction_set}"
        signatures = [f"{name} signature: {digest}" for name, digest in self.signatures.items()]
        return "\n".join([heading, text_table(table, left=2), *signatures])

    def __str__(self) -> str:
        lines = [
            [row.name, row.unit, f"{row.count:,}", *map(short, (row.rate, min(row.rates), max(row.rates)))]
            for row in self.rows
        ]
        return self.framed([["row", "unit", "count", "a second", "slowest", "fastest"], *lines])


def short(rate: float) -> str:
    """Three digits and a suffix, as in 12.3M."""
    rounded = float(f"{rate:.3g}")
    scale, suffix = next((pair for pair in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if rounded >= pair[0]), (1, ""))
    return f"{rounded / scale:#.3g}".rstrip(".") + suffix


def measure(rows: Sequence[suite.Row], rounds: int = DEFAULT_ROUNDS, progress: Progress | None = None) -> BenchResult:
    """Each round runs every row, so that a busy moment of the machine spoils one sample of a row and not all."""
    done: dict[str, list[suite.Work]] = {row.name: [] for row in rows}
    schedule = list(rows) * arguments.size("rounds", rounds, 1, MAX_ROUNDS)
    for index, row in enumerate(schedule):
        done[row.name].append(row.run())
        if progress:
            progress(index + 1, len(schedule))

    tick = time.get_clock_info("process_time").resolution
    measured = []
    for row in rows:
        rates = tuple(work.units / max(work.seconds, tick) for work in done[row.name])
        measured.append(Measurement(row.name, row.unit, done[row.name][0].units, rates))
    counts = {name: works[0].counts for name, works in done.items()}
    return BenchResult(
        suite.VERSION, _core.VERSION, cpu_name(), instruction_set(), _signatures(counts), tuple(measured)
    )


def _signatures(counts: Mapping[str, Iterable[int]]) -> dict[str, str]:
    groups: dict[str, list[str]] = {}
    for row in suite.ROWS:
        groups.setdefault(row.signature, []).append(row.name)
    return {
        group: f"{zlib.crc32(repr([counts[name] for name in names]).encode()):08x}"
        for group, names in groups.items()
        if counts.keys() >= set(names)
    }


def cpu_name() -> str:
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "darwin":
            return subprocess.check_output(["sysctl", "-n", "machdep.cpu.brand_string"], text=True).strip()
        for line in Path("/proc/cpuinfo").read_text(errors="replace").splitlines():
            if line.startswith("model name"):
                return " ".join(line.partition(":")[2].split())
    return platform.processor() or platform.machine()
