"""Print the tables of docs/methods/search.md."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, BenchmarkError
from benchmarks.retrieval_evidence.agreement import against_trec_eval
from benchmarks.retrieval_evidence.distance import against_distance
from benchmarks.retrieval_evidence.topics import CORPORA, indexed_corpus
from benchmarks.retrieval_evidence.words import against_words


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.retrieval_evidence", description=__doc__
    )
    with tempfile.TemporaryDirectory(prefix="skoscope-evidence-") as folder:
        bench = Bench(Path(folder), repeats=1)
        parts = {
            "words": against_words,
            "distance": against_distance,
            "trec-eval": partial(against_trec_eval, bench=bench),
        }
        parser.add_argument("part", choices=parts)
        parser.add_argument("corpus", choices=CORPORA)
        chosen = parser.parse_args()
        try:
            with indexed_corpus(bench, chosen.corpus) as workspace:
                heading, *rows = parts[chosen.part](workspace)
        except BenchmarkError as error:
            parser.error(str(error))
    for cells in heading, ["---"] * len(heading), *rows:
        print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


if __name__ == "__main__":
    main()
