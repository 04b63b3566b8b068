#!/usr/bin/env python3
"""Measures how soon Covey starts, beside the same jars under plain `java`. Needs Xvfb and xdotool."""
import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from commands import ROOT, header, output, row

MODELS = ["stopwatch.covey", "lateral.covey", "controllers/tank.c"]
TITLE = "Covey"
PATIENCE = 180


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_command(command: list) -> tuple[float, float]:
    wall, cpu = time.monotonic(), children_cpu()
    output(*command)
    return time.monotonic() - wall, children_cpu() - cpu


def time_ide(command: list) -> tuple[float, float]:
    """Until the window shows. The IDE is then closed as a user would, so that it saves its state."""
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as ide:
        try:
            while not (window := xdotool("search", "--onlyvisible", "--name", TITLE)):
                if ide.poll() is not None or time.monotonic() - start > PATIENCE:
                    sys.exit("the IDE showed no window")
                time.sleep(0.1)
            wall = time.monotonic() - start
            stat = Path(f"/proc/{xdotool('getwindowpid', window)}/stat").read_text().split()
            cpu = (int(stat[13]) + int(stat[14])) / os.sysconf("SC_CLK_TCK")
            while xdotool("search", "--onlyvisible", "--name", TITLE):
                if time.monotonic() - start > PATIENCE:
                    sys.exit("the IDE does not close")
                time.sleep(3)
                xdotool("windowfocus", window, "key", "--delay", "500", "alt+f", "Up", "Return")
            ide.wait(PATIENCE)
            return wall, cpu
        finally:
            ide.terminate()


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def median(measure, runs: int) -> str:
    measure()
    walls, cpus = zip(*(measure() for _ in range(runs)))
    return f"{statistics.median(walls):.1f} s ({statistics.median(cpus):.1f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--product", type=Path, help="an unpacked archive; default: this checkout's build")
    given = parser.parse_args()
    product = given.product or Path(output(ROOT / "releng" / "build", "ide").strip())
    covey, plugins = product / "covey", product / "plugins"
    java = shutil.which("java", path=os.environ["JAVA_HOME"] + "/bin" if "JAVA_HOME" in os.environ else None)
    output(covey, "--prepare")

    header("Start", "`covey`: wall (CPU)", "Plain `java`: wall (CPU)")
    for model in MODELS:
        check = ["check", product / "examples" / model]
        commands = [covey, *check], [java, "-cp", plugins / "*", "org.covey.cli.Main", *check]
        row(f"`check {model}`", *(median(lambda: time_command(each), given.runs) for each in commands))

    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"]
    with tempfile.TemporaryDirectory() as workspace:
        with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
            try:
                os.environ.pop("WAYLAND_DISPLAY", None)
                os.environ.update(DISPLAY=":" + xvfb.stdout.readline().strip(), GDK_GL="disable", NO_AT_BRIDGE="1")
                opening = ["-data", workspace, product / "examples" / MODELS[0]]
                launcher = next(plugins.glob("org.eclipse.equinox.launcher_*.jar"))
                commands = [covey, "ide", *opening], [java, "-jar", launcher, *opening]
                cells = [median(lambda: time_ide(each), given.runs) for each in commands]
                row(f"The IDE, on `{MODELS[0]}`", *cells)
            finally:
                xvfb.terminate()


if __name__ == "__main__":
    main()
