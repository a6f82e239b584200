"""What a suite works with: real data, scratch folders, Skoscope and the peers."""

import gzip
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.harness.errors import BenchmarkError
from benchmarks.harness.peers import ANNIF, PEERS, SCRIPTS, peer_programs
from benchmarks.harness.process import Run, timed

_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


@dataclass(frozen=True)
class Bench:
    """The methods that run a command take the options of `timed`."""

    scratch: Path
    repeats: int

    def data(self, name: str) -> Path:
        """A published file, such as `thesauri/stw.ttl.gz`."""
        path = Path(os.environ.get("SKOSCOPE_TEST_DATA") or _DATA).resolve() / name
        if not path.exists():
            raise BenchmarkError(f"There is no {path}. Name the data folder in SKOSCOPE_TEST_DATA.")
        return path

    def unpacked(self, name: str) -> Path:
        """A published file without its gzip, for a peer that cannot read that."""
        path = self.scratch / Path(name).stem
        if not path.exists():
            path.write_bytes(gzip.decompress(self.data(name).read_bytes()))
        return path

    def folder(self) -> Path:
        """A new, empty folder that lasts as long as the suite."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def skoscope(self, *arguments: object, **options: Any) -> Run:
        program = Path(sys.executable).with_name("skoscope")
        return timed([program, *arguments], self.scratch, **options)

    def annif(self, *arguments: object, **options: Any) -> Run:
        return timed([peer_programs(ANNIF) / "annif", *arguments], self.scratch, **options)

    def peer_script(self, name: str, *arguments: object, **options: Any) -> Run:
        """Run a file of `peer_scripts/` with the peers' Python, or by its name with Annif's."""
        python = peer_programs(ANNIF if name.endswith("_annif.py") else PEERS) / "python"
        return timed([python, SCRIPTS / name, *arguments], self.scratch, **options)

    def median(self, job: Callable[..., Run], *arguments: object) -> Run:
        """Of several runs of a job, the middle one by wall time; of two middle ones, the slower."""
        runs = sorted((job(*arguments) for _ in range(self.repeats)), key=lambda run: run.seconds)
        return runs[len(runs) // 2]
