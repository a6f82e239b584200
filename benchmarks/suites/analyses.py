"""Each analysis of all MeSH once the frequencies are there, and the whole command."""

import statistics
import timeit
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from benchmarks.harness import Bench, Row, expect
from skoscope import Workspace
from skoscope.measures.siblings import Siblings
from skoscope.service.fit.analysis_kinds import KINDS, Form, Structural
from skoscope.service.fit.analysis_result import Analysis

CONCEPTS, LISTED, MILLISECONDS = 30_780, 20, 5


def run(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    with Workspace(folder) as workspace:
        workspace.load(bench.data("thesauri/mesh.ttl.gz"))
        workspace.add_corpus(bench.data("corpora/mesh-abstracts-train.jsonl.gz"), name="medline")
        for name in KINDS:
            analysis = workspace.analysis(name)
            expect(f"Values of {name}", len(analysis.table()), CONCEPTS)
            expect(f"Entries for {name}", len(analysis.ranked(LISTED)), LISTED)
            took = _milliseconds(partial(_again, name, analysis))
            yield Row(f"`{name}`, values and list", took, limit=MILLISECONDS, unit="ms")
        took = _milliseconds(partial(Siblings.of, workspace.revision().hierarchy))
        yield Row("siblings for the deviations, once a revision", took, unit="ms")

    def command(*options: object):
        return bench.skoscope("analyze", "surprise", "--workspace", folder, *options)

    years = "--where", "year=1979", "--reference-where", "year=1976..1978"
    yield Row("`analyze surprise`, one year against three", bench.median(command, *years))
    for kind in "html", "svg", "png":
        file = bench.folder() / f"map.{kind}"
        yield Row(f"`analyze surprise --out map.{kind}`", bench.median(command, "--out", file))


def _again(name: str, analysis: Analysis) -> None:
    """From the frequencies on: a copy of the usage has none of its cached sums."""
    kind, usage = KINDS[name], analysis.usage and replace(analysis.usage)
    values = kind.values(analysis.revision if isinstance(kind, Structural) else usage, Form())
    replace(analysis, values=values, usage=usage).ranked(LISTED)


def _milliseconds(job: Callable[[], object]) -> float:
    return 1000 * statistics.median(timeit.repeat(job, number=1, repeat=21))
