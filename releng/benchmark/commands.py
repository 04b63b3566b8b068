"""Runs commands, and prints Markdown tables."""
import os
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def output(*command: object, **options) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"{shlex.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def covey_command() -> list[str]:
    return shlex.split(os.environ.get("COVEY", shlex.quote(str(ROOT / "covey"))))


def covey_environment() -> dict[str, str]:
    return {**os.environ, "COVEY_OPTS": os.environ.get("COVEY_OPTS", "") + " -Xmx1g"}


def covey(*arguments: object) -> str:
    return output(*covey_command(), *arguments, env=covey_environment())


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|" + "---|" * len(titles))
