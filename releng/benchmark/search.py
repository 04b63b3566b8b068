"""Sets the whole search on a large controller beside gcc's speed and libFuzzer's coverage."""
import argparse
import csv
import json
import shutil
import subprocess
from pathlib import Path

from commands import covey, header, output, row
from plant import INPUTS, plant

UNITS = 40
DECLARATION = f"int step({', '.join('int' for _ in INPUTS)});\n"
CALL = f"step({', '.join(f'in[{i}]' for i in range(len(INPUTS)))})"
TABLES = f"""enum {{ INPUTS = {len(INPUTS)} }};
static const int LOW[] = {{{', '.join(str(low) for _, low, _ in INPUTS)}}};
static const int WIDTH[] = {{{', '.join(str(high - low + 1) for _, low, high in INPUTS)}}};
"""

# Prints the steps a second on 1,000 rows of uniform inputs, in the best of five rounds.
TIMER = """#include <stdio.h>
#include <stdlib.h>
#include <time.h>
""" + DECLARATION + TABLES + """int main(void) {
    static int rows[1000][INPUTS];
    double best = 0;
    for (int i = 0; i < 1000; i++)
        for (int j = 0; j < INPUTS; j++) rows[i][j] = LOW[j] + rand() % WIDTH[j];
    for (int round = 0; round < 5; round++) {
        clock_t before = clock();
        for (int i = 0; i < 2000000; i++) { int *in = rows[i % 1000]; """ + CALL + """; }
        double speed = 2e6 * CLOCKS_PER_SEC / (clock() - before);
        if (speed > best) best = speed;
    }
    printf("%f\\n", best);
}
"""

# Runs one test: on each line a number of steps, and the inputs.
PLAYER = "#include <stdio.h>\n" + DECLARATION + f"""int main(void) {{
    int in[{len(INPUTS)}];
    for (long steps; scanf("%ld", &steps) == 1; ) {{
        for (int i = 0; i < {len(INPUTS)}; i++) if (scanf("%d", in + i) != 1) return 2;
        while (steps--) {CALL};
    }}
}}
"""

# A hold is two bytes for each input and two for its length, which is one step in half of the cases and else up to 4,096.
TARGET = """#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void restart(void);
""" + DECLARATION + TABLES + """int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint16_t words[INPUTS + 1];
    int in[INPUTS], show = getenv("SHOW") != NULL;
    restart();
    for (size_t at = 0; at + sizeof words <= size; at += sizeof words) {
        memcpy(words, data + at, sizeof words);
        int length = words[INPUTS], steps = length & 1 ? 1 + ((length >> 4) >> (length >> 1 & 7)) : 1;
        for (int i = 0; i < INPUTS; i++) in[i] = LOW[i] + words[i] % WIDTH[i];
        for (int i = -1; show && i < INPUTS; i++) printf("%d ", i < 0 ? steps : in[i]);
        while (steps--) """ + CALL + """;
    }
    if (show) puts("");
    return 0;
}
"""


def gcc_speed(folder: Path) -> float:
    (folder / "timer.c").write_text(TIMER)
    output("gcc", "-O2", "--coverage", "-fwrapv", "-c", "plant.c", "-o", "timed.o", cwd=folder)
    output("gcc", "-O2", "timer.c", "timed.o", "-lgcov", "-o", "timer", cwd=folder)
    return float(output(folder / "timer"))


def lines_run(folder: Path, tests: list[str]) -> str:
    """By gcov's count, so that both tools are scored alike."""
    (folder / "player.c").write_text(PLAYER)
    (folder / "plant.gcda").unlink(missing_ok=True)
    output("gcc", "-O0", "--coverage", "-fwrapv", "-c", "plant.c", cwd=folder)
    output("gcc", "player.c", "plant.o", "-lgcov", "-o", "player", cwd=folder)
    for test in tests:
        output(folder / "player", input=test)
    lines = json.loads(output("gcov", "--json-format", "--stdout", "plant.o", cwd=folder))["files"][0]["lines"]
    return f"{sum(line['count'] > 0 for line in lines)} of {len(lines)}"


def generated_tests(folder: Path, seconds: int) -> tuple[list[str], dict]:
    ranges = [word for name, low, high in INPUTS for word in ("--range", f"{name}={low}..{high}")]
    suite = folder / "suite"
    covey("generate", folder / "plant.c", "--step", "step", *ranges, "--criteria", "statement", "--budget", f"{seconds}s", "--out", suite)
    tests = []
    for test in json.loads((suite / "suite.json").read_text())["tests"]:
        with (suite / test["file"]).open() as file:
            tests.append("\n".join(" ".join([hold["repeat"], *(hold[name] for name, _, _ in INPUTS)]) for hold in csv.DictReader(file)))
    return tests, json.loads((suite / "run.json").read_text())


def fuzzed_tests(folder: Path, seconds: int) -> list[str]:
    (folder / "target.c").write_text(TARGET)
    (folder / "fuzzed.c").write_text('#include <string.h>\n#include "plant.c"\nvoid restart(void) { memset(&s, 0, sizeof s); }\n')
    output("clang", "-O1", "-fwrapv", "-fsanitize=fuzzer-no-link", "-c", "fuzzed.c", cwd=folder)
    output("clang", "-O2", "-c", "target.c", cwd=folder)
    output("clang", "-fsanitize=fuzzer", "fuzzed.o", "target.o", "-o", "fuzzer", cwd=folder)
    (folder / "corpus").mkdir()
    # Two processes share the corpus, since Covey has two cores too.
    output("./fuzzer", "corpus", "-jobs=2", "-workers=2", f"-max_total_time={seconds}", "-use_value_profile=1", "-max_len=1024", cwd=folder)
    shown = subprocess.run(["./fuzzer", *sorted((folder / "corpus").iterdir())], cwd=folder, env={"SHOW": "1"}, capture_output=True, text=True, check=True)
    return shown.stdout.splitlines()


def search(options: argparse.Namespace, scratch: Path) -> bool:
    (scratch / "plant.c").write_text(plant(UNITS))
    native = gcc_speed(scratch)
    tests, run = generated_tests(scratch, options.seconds)
    speed, ours = run["steps"] / run["seconds"], lines_run(scratch, tests)
    theirs = lines_run(scratch, fuzzed_tests(scratch, options.seconds)) if shutil.which("clang") else None
    header("Statements", "Steps a second: gcc", "Covey", "Ratio", "Lines run: Covey", "libFuzzer")
    row(f"{run['curve'][-1]['total']:,}", f"{native:,.0f}", f"{speed:,.0f}", f"{speed / native:.2f}", ours, theirs or "not measured: no clang")
    return 10 * speed >= native and theirs is not None and int(ours.split()[0]) >= int(theirs.split()[0])
