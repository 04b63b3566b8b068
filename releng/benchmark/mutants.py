"""Compares the mutation score of a suite made for coverage with that of one made for mutants."""
import argparse
import json
import time
from collections import Counter
from pathlib import Path

from commands import ROOT, covey, header, row

MODELS = {
    "controllers/insulin.c": "statement",
    "controllers/immobiliser.c": "statement",
    "controllers/pump_watchdog.c": "statement",
    "controllers/kiln.c": "statement",
    "stopwatch.covey": "transition",
    "power_window.covey": "transition",
    "lateral.covey": "column",
    "tables/vertical.csv": "column",
}


def mutants(options: argparse.Namespace, scratch: Path) -> bool:
    header("Model", "Mutants", "Coverage alone: killed", "Tests", "With `mutant`: killed", "Equivalent", "Survive", "Tests", "Time")
    passed = True
    for name, criterion in MODELS.items():
        model = ROOT / "examples" / name
        if options.names and model.stem not in options.names:
            continue
        plain, strong = scratch / f"{model.stem}-plain", scratch / f"{model.stem}-strong"
        covey("generate", model, "--criteria", criterion, "--out", plain)
        covey("mutate", model, plain, "--effort", 1)
        baseline = json.loads((plain / "mutants.json").read_text())["full"]
        started = time.monotonic()
        covey("generate", model, "--criteria", f"{criterion},mutant", "--out", strong)
        seconds = time.monotonic() - started
        suite = json.loads((strong / "suite.json").read_text())
        fates = Counter(goal["status"] for goal in suite["goals"] if goal["criterion"] == "mutant")
        row(f"`{model.name}`", fates.total(), baseline["killed"], len(baseline["tests"]),
            fates["covered"], fates["unreachable"], fates["undecided"], len(suite["tests"]), f"{seconds:.0f} s")
        passed &= fates["covered"] >= baseline["killed"]
    return passed
