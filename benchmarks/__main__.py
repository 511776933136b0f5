"""Run the named benchmarks, or all. The exit status is 1 if we are slower than RLCard's uno."""

import sys
from importlib import import_module

NAMES = ("speed", "agents", "scaling", "records", "playtesting", "strength", "error_rates")
NAMES += ("analysis", "calibration", "waits")

if __name__ == "__main__":
    met = True
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}")
        for figure in import_module(f"benchmarks.{name}").figures():
            print(f"  {figure}", flush=True)
            met &= figure.met
    sys.exit(not met)
