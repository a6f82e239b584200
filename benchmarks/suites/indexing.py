"""Indexing and training against Annif, in CPU time on one core.

The first run trains Annif's projects, which takes about ten minutes. Later runs reuse them.
"""

import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.annif_projects import GND, MESH, ONE_THREAD, STW, Collection, Trained, trained
from benchmarks.harness import Bench, Row, Run, expect
from benchmarks.harness.machine import one_core
from benchmarks.harness.process import timed

MLLM, ENSEMBLE = "Annif's MLLM", "Annif's ensemble"
FULL_TEXTS = "corpora/stw-fulltext-test.jsonl.gz"
OPENING = "Inflation and asthma"
UNTRAINED = {STW: [("STW titles", STW.test, 100), ("STW full texts", FULL_TEXTS, 25)]}
UNTRAINED[MESH] = [("MeSH abstracts", MESH.test, 60)]
_WORKLOAD = Path(__file__).resolve().parents[1] / "indexing_workload.py"


def run(bench: Bench) -> Iterator[Row]:
    with one_core():
        for collection in STW, MESH, GND:
            yield from _rows(bench, collection, trained(bench, collection))
        yield _german(bench, trained(bench, GND))


def _german(bench: Bench, annif: Trained) -> Row:
    corpus = bench.folder() / "german.jsonl.gz"
    with gzip.open(bench.data(GND.train), "rb") as lines:
        german = [line for line in lines if json.loads(line)["metadata"].get("language") == "de"]
    corpus.write_bytes(gzip.compress(b"".join(german)))
    output = bench.peer_script("suggest_with_annif.py", f"mllm=4={corpus}", env=annif.env).output
    (theirs,) = json.loads(output.splitlines()[-1])
    ours = bench.median(_index, bench, _workspace(bench, GND, [corpus]), "de", _name(corpus)).json
    return _rate("`index` German abstracts", ours, f"{MLLM}, on every fourth document", theirs, 50)


def _rows(bench: Bench, collection: Collection, annif: Trained) -> Iterator[Row]:
    untrained = UNTRAINED.get(collection, [])
    corpora = map(
        bench.data,
        dict.fromkeys([collection.train, collection.test, *(job[1] for job in untrained)]),
    )
    workspace = _workspace(bench, collection, list(corpora))
    jobs = [f"mllm=1={bench.data(corpus)}" for _, corpus, _ in untrained]
    jobs.append(f"ensemble=4={bench.data(collection.test)}")
    output = bench.peer_script("suggest_with_annif.py", *jobs, env=annif.env).output
    *mllm, ensemble = json.loads(output.splitlines()[-1])  # after Omikuji's log

    for (name, corpus, times), theirs in zip(untrained, mllm, strict=True):
        ours = bench.median(_index, bench, workspace, "en", _name(corpus)).json
        yield _rate(f"`index` {name}", ours, MLLM, theirs, times)

    arguments = "train", _name(collection.train), "--name", "model", "--workspace", workspace
    training = bench.skoscope(*arguments, env=ONE_THREAD).cpu_seconds
    kept = f"{ENSEMBLE}, as timed when it was trained and kept"
    yield Row(f"`train` {collection.name}", training, kept, annif.cpu_seconds, 3, unit="CPU s")
    ours = _index(bench, workspace, collection.language, _name(collection.test), "model").json
    sampled = f"{ENSEMBLE}, on every fourth document"
    yield _rate(f"`index --model` {collection.name}", ours, sampled, ensemble, 8)


def _workspace(bench: Bench, collection: Collection, corpora: list[Path]) -> Path:
    """With a one-line corpus, which is indexed before the timing starts."""
    folder, opening = bench.folder(), bench.folder() / "opening.txt"
    opening.write_text(OPENING)
    bench.skoscope("load", bench.data(collection.thesaurus), "--workspace", folder)
    for file in opening, *corpora:
        bench.skoscope("corpus", "add", file, "--name", _name(file), "--workspace", folder)
    return folder


def _name(file: str | Path) -> str:
    return Path(file).name.partition(".")[0]


def _index(bench: Bench, workspace: Path, *arguments: str) -> Run:
    return timed([sys.executable, _WORKLOAD, workspace, *arguments], bench.scratch, env=ONE_THREAD)


def _rate(job: str, ours: dict, peer: str, theirs: dict, times: float) -> Row:
    expect("Documents indexed", ours["documents"], theirs["corpus"])
    for side in ours, theirs:
        expect("More annotations than documents", side["annotations"] > side["documents"], True)
    mine, other = (side["documents"] / side["seconds"] for side in (ours, theirs))
    return Row(job, mine, peer, other, times, unit="documents/s", more_is_better=True)
