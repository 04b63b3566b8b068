"""Models and suites of any size, the same at every call."""
import json
import random
from pathlib import Path

GROUP = 10
SENSORS, BANDS, BAND_WIDTH = 10, 6, 100


def chart(states: int) -> str:
    """Modes in a tree, each with a ring of nine states that wait for a key, a level or a timer."""
    modes = states // GROUP
    lines = ["input key: 0..9", "input level: 0..1000", "output shown: int32", "chart Panel {", "default -> M0"]
    for mode in range(modes):
        lines += [f"state M{mode} {{", "default -> S0"]
        if mode:
            lines.append(f"-> M{(mode - 1) // 4} : [key == 9 && level < 10]")
        for state in range(GROUP - 1):
            label = (f"[key == {state}]", f"[level > {500 + mode % 400}]", f"after({5 + mode % 20}, tick)")[state % 3]
            lines += [f"state S{state} {{", f"entry: shown = {mode * GROUP + state}", f"-> S{(state + 1) % (GROUP - 1)} : {label}"]
            child = 4 * mode + 1 + state // 2
            if state % 2 and child < modes:
                lines.append(f"-> M{child} : [key == 9 && level > 100]")
            lines.append("}")
        lines.append("}")
    return "\n".join(lines + ["}", ""])


def table(columns: int) -> str:
    """Splits the space of ten sensors into boxes, so the table has no gap and no overlap."""
    draw = random.Random(1)
    boxes = [[range(BANDS)] * SENSORS]
    while len(boxes) < columns:
        box = boxes.pop(0)
        sensor = draw.choice([i for i in range(SENSORS) if len(box[i]) > 1])
        cut = draw.randrange(1, len(box[sensor]))
        boxes += [box[:sensor] + [part] + box[sensor + 1:] for part in (box[sensor][:cut], box[sensor][cut:])]
    rows = [["Modes", "", *(f"c{i}" for i in range(columns))], ["Variables"]]
    rows += [[f"sensor {i}", f"0..{BANDS * BAND_WIDTH - 1}"] for i in range(SENSORS)]
    rows += [["command", "0..7", "0"], ["Inputs"]]
    for sensor in range(SENSORS):
        rows.append([f"sensor {sensor}"])
        for band in range(BANDS):
            marks = ("x" if band in box[sensor] and len(box[sensor]) < BANDS else "" for box in boxes)
            rows.append(["", f">= {band * BAND_WIDTH} && < {(band + 1) * BAND_WIDTH}", *marks])
    rows += [["Outputs"], ["command"]]
    rows += [["", str(value), *("x" if i % 8 == value else "" for i in range(columns))] for value in range(8)]
    return "".join(",".join(row) + "\n" for row in rows)


def timer(steps: int) -> str:
    """Its output changes at every step, so its test has a row for each."""
    return f"""input running: bool
output phase: 0..6
output done: bool
chart Timer {{
  default -> Waiting
  state Waiting {{
    during: phase = mod(phase + 1, 7)
    -> Done : after({steps}, tick)
  }}
  state Done {{ entry: done = running }}
}}
"""


def write_recording(folder: Path, steps: int) -> None:
    """A test of the timer as a logger would write it."""
    folder.mkdir()
    with (folder / "t.csv").open("w") as test:
        test.write("running,done\n")
        for _ in range(steps // 1000):
            test.write("0,0\n1,0\n" * 500)
    (folder / "suite.json").write_text(json.dumps({"format": 1, "tests": [{"name": "t", "file": "t.csv"}]}))


def controller(lines: int) -> str:
    """A switch on the mode, with ten lines to a case. The modes form a tree."""
    modes = lines // GROUP
    cases = "".join(f"""  case {mode}: {{
    int margin = level - {mode % 900};
    s.total += margin & 7;
    if (key < 4 && margin > 0) {{
      s.mode = ({4 * mode + 1} + key) % {modes};
      s.count = 0;
    }} else if (++s.count > 20)
      s.mode = 0;
    break;
  }}
""" for mode in range(modes))
    return f"""static struct {{ int mode, count; unsigned total; }} s;
int step(unsigned char key, unsigned short level) {{
  switch (s.mode) {{
{cases}  }}
  return s.mode;
}}
"""


def comparisons(goals: int) -> str:
    """Each step takes one of the two outcomes of every decision, so the matrix is half full."""
    lines = "".join(f"  if level > {i} {{ count++ }}\n" for i in range(goals // 2))
    return f"input level: 0..{goals // 2}\noutput count: int32\ntask Compare {{\n  count = 0\n{lines}}}\n"


def write_suite(folder: Path, tests: int, goals: int) -> None:
    """Tests of one step for the comparisons, without a matrix yet."""
    folder.mkdir()
    for test in range(tests):
        level = test * (goals // 2) // (tests - 1)
        (folder / f"t{test}.csv").write_text(f"level,count\n{level},{level}\n")
    entries = [{"name": f"t{test}", "file": f"t{test}.csv"} for test in range(tests)]
    (folder / "suite.json").write_text(json.dumps({"format": 1, "settings": {"criteria": ["decision"]}, "tests": entries}))
