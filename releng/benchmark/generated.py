"""Compares the step of the stopwatch's generated C with the hand-written examples/stopwatch.c."""
import argparse
import sys
from pathlib import Path

from commands import HERE, ROOT, covey, header, output, row

# In how many of 1,000 steps each key is pressed, and the timer ticks.
INPUTS = (("A tick in each step, a key in 1 of 50", 10, 1000), ("Each event in half the steps", 500, 500))
TARGET = 1.5


def generated(options: argparse.Namespace, scratch: Path) -> bool:
    covey("export", ROOT / "examples" / "stopwatch.covey", "--format", "c-code", "--out", scratch)
    output("gcc", "-std=c99", "-O2", "-c", ROOT / "examples" / "stopwatch.c", "-o", "written.o", cwd=scratch)
    output("gcc", "-std=c99", "-O2", "-I.", HERE / "stopwatches.c", "stopwatch.c", "written.o", "-o", "stopwatches", cwd=scratch)
    header("Inputs", "Hand-written, ns a step", "Generated, ns a step", "Ratio")
    passed = True
    for label, keys, ticks in INPUTS:
        written, ours, agree = output(scratch / "stopwatches", keys, ticks).split()
        if agree != "1":
            sys.exit("the two stopwatches show different times")
        row(label, f"{float(written):.2f}", f"{float(ours):.2f}", f"{float(ours) / float(written):.2f}")
        passed &= float(ours) <= TARGET * float(written)
    return passed
