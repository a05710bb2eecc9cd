"""The time to verify both papers, as a ratio to importing SymPy. The target is 40."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("infobounds"))


def seconds(command: list[str], runs: int) -> float:
    """The median time of a whole process, which must succeed."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    peer = seconds([sys.executable, "-c", "import sympy"], 7)
    print("| Command | Seconds | Ratio |\n|---|---|---|")
    print(f'| `python -c "import sympy"` | {peer:.2f} | 1 |')
    with tempfile.TemporaryDirectory() as folder:
        cases = {"": ([], 3), " --html FILE": (["--html", f"{folder}/report.html"], 1)}
        for label, (options, runs) in cases.items():
            taken = seconds([COMMAND, "verify", *options], runs)
            print(f"| `infobounds verify{label}` | {taken:.1f} | {taken / peer:.0f} |")


if __name__ == "__main__":
    main()
