"""Print the tables of docs/methods/evidence.md."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.evidence.agreement import nxontology
from benchmarks.evidence.flattening import flattened_stw
from benchmarks.evidence.ratings import medical_pairs, miller_charles
from benchmarks.harness import Bench, BenchmarkError

PARTS = {
    "miller-charles": miller_charles,
    "medical-pairs": medical_pairs,
    "flattened-stw": flattened_stw,
    "nxontology": nxontology,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evidence", description=__doc__)
    parser.add_argument("part", choices=PARTS)
    part = PARTS[parser.parse_args().part]
    with tempfile.TemporaryDirectory(prefix="skoscope-evidence-") as folder:
        for heading, *rows in part(Bench(Path(folder), repeats=1)):
            for cells in heading, ["---"] * len(heading), *rows:
                print("|", " | ".join(map(_text, cells)), "|")
            print()


def _text(cell: object) -> str:
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
