"""Annif's projects, trained once on one core and kept with the CPU time that each step took."""

import json
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import Bench
from benchmarks.harness.peers import ANNIF

_KEPT = Path(__file__).with_name(".annif_cache")
_PROJECTS = """\
[DEFAULT]
language={language}
vocab=vocab
analyzer=snowball({analyzer})

[mllm]
backend=mllm

[bonsai]
backend=omikuji
cluster_balanced=False
cluster_k=100
max_depth=3

[ensemble]
backend=ensemble
sources=mllm,bonsai:{bonsai_weight}
"""
ONE_THREAD = {
    f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON", "NUMBA")
}


@dataclass(frozen=True)
class Collection:
    name: str
    thesaurus: str
    train: str
    test: str
    mllm_documents: int
    language: str = "en"
    analyzer: str = "english"
    bonsai_weight: int = 1
    """In the ensemble, where MLLM has 1."""


STW = Collection(
    "STW titles",
    "thesauri/stw.ttl.gz",
    "corpora/stw-titles-train.jsonl.gz",
    "corpora/stw-titles-test.jsonl.gz",
    6_000,
)
MESH = Collection(
    "MeSH abstracts",
    "thesauri/mesh.ttl.gz",
    "corpora/mesh-abstracts-train.jsonl.gz",
    "corpora/mesh-abstracts-test.jsonl.gz",
    2_000,
)
GND = Collection(
    "TIB records",
    "thesauri/gnd-tib.ttl.gz",
    "corpora/tib-train.jsonl.gz",
    "corpora/tib-test.jsonl.gz",
    3_000,
    "de",
    "german",
    3,
)


@dataclass(frozen=True)
class Trained:
    env: dict[str, str]
    """What points Annif at the projects `mllm`, `bonsai` and `ensemble`."""
    cpu_seconds: float
    """Of training the ensemble's two sources, without loading the vocabulary."""


def trained(bench: Bench, collection: Collection) -> Trained:
    """Do the steps that are not yet kept. Delete the folder to do them all again."""
    pin = next(line for line in ANNIF.pins.read_text().splitlines() if line.startswith("annif"))
    folder = _KEPT / pin.partition("==")[2] / Path(collection.thesaurus).name.partition(".")[0]
    folder.mkdir(parents=True, exist_ok=True)
    projects, record = folder / "projects.cfg", folder / "cpu-seconds.json"
    projects.write_text(_PROJECTS.format(**vars(collection)))
    env = {"ANNIF_DATADIR": str(folder), "ANNIF_PROJECTS": str(projects), **ONE_THREAD}
    corpus = bench.data(collection.train)
    steps = {
        "vocab": ("load-vocab", "--force", "vocab", bench.unpacked(collection.thesaurus)),
        "mllm": ("train", "--jobs", 1, "--docs-limit", collection.mllm_documents, "mllm", corpus),
        "bonsai": ("train", "--jobs", 1, "bonsai", corpus),
    }
    seconds = json.loads(record.read_text()) if record.exists() else {}
    for step, arguments in steps.items():
        if step not in seconds:
            seconds[step] = bench.annif(*arguments, env=env).cpu_seconds
            record.write_text(json.dumps(seconds))
    return Trained(env, seconds["mllm"] + seconds["bonsai"])
