"""Run suites of benchmarks and print their results as Markdown."""

import argparse
import pkgutil
import signal
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import suites
from benchmarks.harness import Bench, BenchmarkError
from benchmarks.harness.machine import machine
from benchmarks.harness.table import markdown

SCALE = "scale"
"""It stands for the suites `scale_…`, which are long and run only when they are named."""


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}, or {SCALE}"
    )
    parser.add_argument("--repeats", type=int, default=3, help="runs of each short command")
    options = parser.parse_args()
    long = [name for name in known if name.startswith(f"{SCALE}_")]
    names = [each for name in options.names for each in (long if name == SCALE else [name])]
    if unknown := set(names) - set(known):
        parser.error(f"no suite is named {min(unknown)}. Choose from {', '.join(known)}.")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1.")

    print(machine(), flush=True)
    missed = False
    for name in names or [name for name in known if name not in long]:
        suite = import_module(f"{suites.__name__}.{name}")
        with tempfile.TemporaryDirectory(prefix="skoscope-benchmark-") as folder:
            rows = list(suite.run(Bench(Path(folder), options.repeats)))
        print(f"\n## {name}\n\n{markdown(rows)}", flush=True)
        missed |= any(row.met is False for row in rows)
    return int(missed)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # stop what we started
    try:
        sys.exit(main())
    except BenchmarkError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
