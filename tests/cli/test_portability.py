import re

GAME = """
import math, math as m
from math import hypot as length, sqrt
from engine import *
from helper import cube

plugin = Plugin("mine")
TABLE = [math.exp(each) for each in range(3)]  # math.exp

@plugin.system(Phase.THINK)
def think(world):
    n = world[Clock].tick
    x = n / 7
    sum(x * each for each in range(5))  # sum
    x ** 2  # **
    pow(x, 3)  # pow
    length(x, n)  # math.hypot
    list(map(m.sin, [x]))  # math.sin
    x **= 3  # **
    cube(x)
    sum(range(n)), sum(each > x for each in range(5)), sum([x, 0.1]), n ** 2, 10 ** 6, 2 ** -3, pow(n, 2, 5)
    sqrt(x), math.fsum([x] * 5), math.floor(x), math.radians(x), math.pi, direction(x), dict(**{})

def never_called(x):
    math.atan2(x, 1)  # math.atan2
    return x ** 0.5  # **

@plugin.readout("Mood")
def mood(world):
    return round(math.cos(world[Clock].tick))

game = Game("mine", modes=[Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8))])
if __name__ == "__main__":
    math.log(2)
"""


def test_check_points_at_arithmetic_that_varies_and_at_no_other(playfield, tmp_path):
    (tmp_path / "mine.py").write_text(GAME, "utf-8")
    (tmp_path / "helper.py").write_text("def cube(x):\n    return x ** 3\n", "utf-8")
    done = playfield("check", "mine.py", "--ticks", 5)
    lines = enumerate(GAME.splitlines(), 1)
    marked = [("mine.py", str(number), line.partition("  # ")[2]) for number, line in lines if "  # " in line]
    assert (done.returncode, done.stderr) == (0, "")
    assert re.findall(r"(\S+): Line (\d+): (\S+)", done.stdout) == [("helper.py", "2", "**"), *marked]
    assert "sum of floats can differ between machines. Use math.fsum." in done.stdout
    assert playfield("run", "mine.py", "--ticks", 5).returncode == 0  # no probe was left in cached bytecode
