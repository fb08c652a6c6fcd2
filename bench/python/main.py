"""What Python costs beside the command. Each time is the least of several runs."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import talus

BOARDS = [
    "|".join(f"{cells:016b}"[row : row + 4] for row in range(0, 16, 4))
    .replace("0", ".")
    .replace("1", "#")
    for cells in range(1 << 16)
]


def best(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(label: str, ratio: float, target: float) -> None:
    verdict = "met" if ratio <= target else "MISSED"
    print(f"  {label:<52} {ratio:.3g} (target at most {target}: {verdict})")


def time_the_loop() -> None:
    """In a process of its own, so that nothing is known beforehand."""
    start = time.perf_counter()
    values = [talus.Game(f'domineering("{board}")') for board in BOARDS]
    print(time.perf_counter() - start, len(set(values)))


def main() -> None:
    print("Python")
    verbs: Any = talus
    call = best(lambda: [verbs.toads.solve("TT.TF.FF") for _ in range(200)], 10) / 200
    command = best(
        lambda: subprocess.check_output(["talus", "toads", "solve", "TT.TF.FF", "--json"]), 50
    )
    print(f"  toads solve: a call {call * 1e6:.0f} us, the command {command * 1e6:.0f} us")
    report("a small call, as a share of the command", call / command, 0.1)

    script = "".join(f'domineering("{board}")\n' for board in BOARDS).encode()
    calculator = best(
        lambda: subprocess.check_output(
            ["talus", "cgt", "eval", "--csv", "--table", "results"], input=script
        ),
        3,
    )
    runs = [subprocess.check_output([sys.executable, __file__, "loop"]).split() for _ in range(3)]
    loop = min(float(run[0]) for run in runs)
    print(
        f"  65,536 Domineering positions, {int(runs[0][1])} values: "
        f"the loop {loop:.2f} s, the calculator {calculator:.2f} s"
    )
    report("the loop, as a multiple of the calculator", loop / calculator, 3)


if __name__ == "__main__":
    time_the_loop() if sys.argv[1:] == ["loop"] else main()
