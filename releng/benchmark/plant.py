"""A generated C controller of any size, the same at every call: a line of machines that enable each other."""
import random

INPUTS = [("unit", 0, 63), ("command", 0, 15), ("setting", -2000, 2000), ("pressure", 0, 1023), ("heat", -400, 1500), ("guard", 0, 1)]

HEAD = """typedef struct {{ int mode, timer, level, sum, wear, stage, target, trips, held, cycles; }} Unit;
static struct {{ Unit units[{units}]; int alarms, load; }} s;

static int clamp(int value, int low, int high) {{
  if (value < low)
    return low;
  if (value > high)
    return high;
  return value;
}}
"""

# How a unit at rest is unlocked: by a code of three commands, by holding one, or by a setting within a band.
LOCKS = ["""    if (command == {first} && @.stage == 0)
      @.stage = 1;
    else if (command == {second} && @.stage == 1)
      @.stage = 2;
    else if (command == {third} && @.stage == 2) {{
      @.stage = 0;
      @.mode = 1;
    }} else if (command != 0)
      @.stage = 0;
""", """    if (command == {first} && guard)
      @.held++;
    else
      @.held = 0;
    if (@.held > {hold}) {{
      @.held = 0;
      @.mode = 1;
    }}
""", """    if (command == {first}) {{
      int offset = setting * 3 - pressure;
      if (offset > {band} && offset < {band} + 12)
        @.mode = 1;
      else if (offset > 5000)
        @.trips++;
    }}
"""]

UNIT = """
static void unit{n}(int command, int setting, int pressure, int heat, int guard) {{
  switch (@.mode) {{
  case 0:
{lock}    break;
  case 1:
    if (command == 15)
      @.mode = 0;
    else if (command == {second} && setting > 100) {{
      @.target = clamp(setting, 200, 900);
      if ({enabled}) {{
        @.timer = 0;
        @.mode = 2;
      }}
    }}
    break;
  case 2:
    @.level += (pressure - @.level) / {lag};
    if (!guard) {{
      @.trips++;
      @.mode = 4;
    }} else if (@.level < @.target - 40 || @.level > @.target + 40)
      @.timer = 0;
    else if (++@.timer > {settle}) {{
      @.sum = 0;
      @.mode = 3;
      s.load++;
    }}
    break;
  case 3:
    @.sum = clamp(@.sum + (heat - {warm}) / 16, -{limit}, {limit});
    if (@.sum == {limit}) {{
      s.alarms |= {bit};
      s.load--;
      @.mode = 4;
    }} else if (command == {third}) {{
      if (++@.cycles > {cycles})
        @.wear = 0;
      s.load--;
      @.mode = 1;
    }} else if (@.wear < {life})
      @.wear++;
    else if (@.sum < 0 && s.load > 1)
      @.target--;
    break;
  default:
    if (@.trips > {trips}) {{
      @.trips = {trips} + 1;
      s.alarms |= 256;
    }} else if (command == 14 && guard && heat < {warm}) {{
      s.alarms &= ~{bit};
      @.mode = 0;
    }}
  }}
}}
"""


def plant(units: int) -> str:
    """A unit has about 50 statements. Most start only while an earlier one runs."""
    draw = random.Random(1)
    text = HEAD.format(units=units)
    for n in range(units):
        first, second, third = draw.sample(range(1, 14), 3)
        numbers = dict(n=n, first=first, second=second, third=third, hold=draw.randrange(5, 300), band=draw.randrange(-3000, 3000),
                       enabled=f"s.units[{draw.randrange(n)}].mode == 3" if n % 4 else "guard", lag=draw.choice([2, 4, 8]),
                       settle=draw.randrange(5, 100), warm=draw.randrange(200, 1200), limit=draw.randrange(500, 9000), bit=1 << n % 8,
                       cycles=draw.randrange(2, 12), life=draw.randrange(100, 3000), trips=draw.randrange(2, 9))
        text += UNIT.format(lock=draw.choice(LOCKS).format(**numbers), **numbers).replace("@", f"s.units[{n}]")
    calls = "".join(f"  unit{n}(unit == {n} ? command : 0, setting, pressure, heat, guard);\n" for n in range(units))
    return text + f"\nint step({', '.join(f'int {name}' for name, _, _ in INPUTS)}) {{\n{calls}  return s.alarms;\n}}\n"
