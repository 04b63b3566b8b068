"""Runs each command on an input of the usual size, and on one that is ten times as large."""
import argparse
import json
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import large_inputs
from commands import covey, covey_command, covey_environment, header, row

BUDGET_SECONDS = 20
GENERATE = ["--budget", f"{BUDGET_SECONDS}s"]

# Starting and ending Java, and writing the suite, may take this long past the budget.
GRACE_SECONDS = 2

# A child starts with its parent's peak memory as its own, so a small process starts the command.
METER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=sys.stderr).pid, 0)
print([status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss])
"""

Jobs = Iterator[tuple[str, list]]


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float
    decided: str

    def cells(self) -> list[str]:
        return [f"{self.wall:.1f} s{self.decided}", f"{self.cpu:.1f} s", f"{self.megabytes:.0f} MB"]


def measure(arguments: list, log: Path) -> Cost:
    words = [str(word) for word in (*covey_command(), *arguments)]
    started = time.monotonic()
    with log.open("w") as printed:
        metered = subprocess.run([sys.executable, "-c", METER, *words], stdout=subprocess.PIPE, stderr=printed, env=covey_environment())
    wall = time.monotonic() - started
    status, cpu, kilobytes = json.loads(metered.stdout)
    if status:
        sys.exit(f"{shlex.join(words)} failed:\n{log.read_text()[-2000:]}")
    decided = ""
    if arguments[0] == "generate":
        suite = arguments[arguments.index("--out") + 1] if "--out" in arguments else arguments[1].with_suffix(".suite")
        goals = json.loads((suite / "suite.json").read_text())["goals"]
        decided = f"; {sum(goal['status'] != 'undecided' for goal in goals):,} of {len(goals):,} goals"
    return Cost(wall, cpu, kilobytes / 1024, decided)


def saved(file: Path, text: str) -> Path:
    file.write_text(text)
    return file


def model_jobs(model: Path) -> Jobs:
    yield "load", ["simulate", model, "--steps", 1]
    yield "check", ["check", model]
    yield "generate", ["generate", model, *GENERATE]


def chart(folder: Path, factor: int) -> Jobs:
    """A chart of 300 and 3,000 states"""
    yield from model_jobs(saved(folder / "panel.covey", large_inputs.chart(300 * factor)))


def table(folder: Path, factor: int) -> Jobs:
    """A table of 500 and 5,000 columns"""
    model = saved(folder / "modes.csv", large_inputs.table(500 * factor))
    yield from model_jobs(model)
    yield "generate for columns", ["generate", model, "--criteria", "column", "--out", folder / "columns", *GENERATE]


def controller(folder: Path, factor: int) -> Jobs:
    """A C controller of 1,000 and 10,000 lines"""
    yield from model_jobs(saved(folder / "modes.c", large_inputs.controller(1000 * factor)))


def test(folder: Path, factor: int) -> Jobs:
    """A test of 1 and 10 million steps"""
    steps = 1_000_000 * factor
    model = saved(folder / "timer.covey", large_inputs.timer(steps))
    yield "generate", ["generate", model, "--criteria", "transition", "--steps", 2 * steps, "--budget", "2m"]
    yield "write", ["simulate", model, "--steps", steps, "--out", folder / "steps.csv"]
    yield "run", ["run", model]
    large_inputs.write_recording(folder / "recorded", steps)
    yield "run, with new inputs at each step", ["run", model, folder / "recorded"]


def matrix(folder: Path, factor: int) -> Jobs:
    """100 tests by 1,000 goals, and 1,000 by 10,000"""
    model = saved(folder / "levels.covey", large_inputs.comparisons(1000 * factor))
    large_inputs.write_suite(model.with_suffix(".suite"), 100 * factor, 1000 * factor)
    yield "write", ["run", model, "--update"]
    yield "read and run", ["run", model]
    yield "report", ["report", model, "--out", folder / "report.html"]


SUBJECTS = {subject.__name__: subject for subject in (chart, table, controller, test, matrix)}


def scale(options: argparse.Namespace, scratch: Path) -> bool:
    covey("--version")
    header("Input", "Job", "Time", "CPU", "Memory", "Time, at ten times", "CPU", "Memory", "Growth of CPU")
    passed = True
    for name in options.names or SUBJECTS:
        usual, large = scratch / f"{name}-1", scratch / f"{name}-10"
        usual.mkdir()
        large.mkdir()
        subject = SUBJECTS[name]
        title = subject.__doc__
        for (job, few), (_, many) in zip(subject(usual, 1), subject(large, 10)):
            small, big = measure(few, usual / "log"), measure(many, large / "log")
            row(title, job, *small.cells(), *big.cells(), f"{big.cpu / small.cpu:.1f}")
            title = ""
            passed &= many[-2:] != GENERATE or big.wall <= BUDGET_SECONDS + GRACE_SECONDS
    return passed
