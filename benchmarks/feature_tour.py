"""Every feature in turn, in Python, on the command line and over HTTP.

Each interface has a workspace of its own, and all three must give the same answer. A command is a
whole process. In Python and over HTTP the first call is in brackets, after the median of the next.
"""

import csv
import gzip
import json
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import editorial_features as editorial
from benchmarks import features
from benchmarks.features import Feature
from benchmarks.harness import Bench, Figures, expect
from benchmarks.harness.table import duration
from benchmarks.interfaces import as_a_command, in_python, over_http, service, wait_until_warm
from benchmarks.suites.loading import environment_for
from skoscope import Neo4jSettings, Workspace
from skoscope.errors import NotFoundError

DOCUMENTS = 2_000
SAMPLE = 300
"""The documents for `train` and `advise`, and those that are appended."""
ROWS = 100
"""The concepts in the sheet, and in the second thesaurus."""
_LONG = 1.0
"""The seconds past which a call is repeated only once."""

Record = dict[str, Any]
Rounds = list[Feature]


@dataclass(frozen=True)
class Holdings:
    thesaurus: str
    documents: Callable[[Bench], list[Record]]
    """In Annif's form."""
    language: str
    concept: str
    other: str
    new_label: str
    text: str
    frequent: str
    """A word of many documents that is no label."""
    unanswered: tuple[str, ...] = ()
    """The features whose right answer is empty or 0."""


@dataclass(frozen=True)
class Result:
    answer: object
    cells: dict[str, str]
    """The time on each interface."""


def records(bench: Bench, corpus: str) -> list[Record]:
    with gzip.open(bench.data(corpus)) as lines:
        return [json.loads(line) for line in lines]


def tour(bench: Bench, holdings: Holdings, neo4j: Neo4jSettings | None = None) -> dict[str, Result]:
    env, results = environment_for(neo4j) if neo4j else None, {}
    folders = own, for_commands, for_http = [bench.folder() for _ in range(3)]
    with ExitStack() as stack:
        for folder in folders:
            stack.callback(_empty, folder, neo4j)
        workspace = stack.enter_context(Workspace(own, neo4j=neo4j))
        served = stack.enter_context(service(bench, for_http, env))
        for rounds in _work(bench, holdings, workspace):
            first = rounds[0]
            python, answer = _repeated(partial(in_python, workspace), rounds)
            empty = answer in (0, None, [])
            expect(f"{first.name} has no answer", empty, first.name in holdings.unanswered)
            http, same = _repeated(partial(over_http, served.http), rounds)
            expect(f"{first.name} over HTTP", same, answer)
            wait_until_warm(served.http)
            command = ""
            if first.command:
                process, same = as_a_command(bench, for_commands, first, env)
                expect(f"{first.name} as a command", same, answer)
                command = duration(process.seconds)
            print(f"{first.name}: Python {python}, HTTP {http}", file=sys.stderr)
            results[first.name] = Result(
                answer, {"Python": python, "command": command, "HTTP": http}
            )
    return results


def table(tours: dict[str, dict[str, Result]]) -> Iterator[Figures]:
    for feature in next(iter(tours.values())):
        cells = {
            f"{name}, {interface}": cell
            for name, results in tours.items()
            for interface, cell in results[feature].cells.items()
        }
        yield Figures({"Feature": f"`{feature}`", **cells})


def _work(bench: Bench, holdings: Holdings, workspace: Workspace) -> Iterator[Rounds]:
    def repeated(chosen: list[Feature]) -> list[Rounds]:
        return [[each] * (1 if each.once else 1 + bench.repeats) for each in chosen]

    concept, language, text = holdings.concept, holdings.language, holdings.text
    documents = holdings.documents(bench)
    sample, more, corpus = (
        corpus_of(bench, part)
        for part in (documents[:SAMPLE], documents[SAMPLE : 2 * SAMPLE], documents[-DOCUMENTS:])
    )
    yield [features.loading(bench.data(holdings.thesaurus))]
    yield from repeated(features.on_concepts(concept, holdings.other, language))
    yield from repeated([editorial.placing(holdings.new_label, language)])
    yield [features.adding(sample, "sample", language)]  # the next takes over its row
    yield [features.adding(corpus, "c", language)]
    yield from repeated(features.on_documents(concept, text, language, holdings.frequent))
    yield from repeated(features.learning("sample"))
    yield from repeated(editorial.cataloguing(concept, documents[-1]["document_id"], text, more))
    labels = _labels(workspace, documents, language)
    yield from repeated(editorial.translating(_sheet(bench, labels), language))
    yield from repeated(editorial.proposing(concept, language))
    yield [features.labelling(concept, f"wording {n}") for n in range(1 + bench.repeats)]
    yield from repeated([*features.on_revisions(), features.undoing()])
    yield from repeated(editorial.mapping(_second_thesaurus(bench, labels, language)))


def _repeated(way: Callable[[Feature], tuple[float, object]], rounds: Rounds) -> tuple[str, object]:
    first, answer = way(rounds[0])
    later: list[float] = []
    for feature in rounds[1:]:
        if sum(later) < _LONG:
            later.append(way(feature)[0])
    cell = f"{duration(statistics.median(later))} ({duration(first)})" if later else duration(first)
    return cell, answer


def corpus_of(bench: Bench, documents: list[Record]) -> Path:
    file = bench.folder() / "documents.jsonl"
    file.write_text("".join(json.dumps(each) + "\n" for each in documents), "utf-8")
    return file


def _labels(workspace: Workspace, documents: list[Record], language: str) -> dict[str, str]:
    """Of some of the documents' subjects, by their URIs."""
    known = set(workspace.revision("t").thesaurus.uris.to_pylist())
    used = dict.fromkeys(subject["uri"] for each in documents for subject in each["subjects"])
    uris = [uri for uri in used if uri in known][:ROWS]
    return {uri: workspace.show(uri, language=language, thesaurus="t").label for uri in uris}


def _sheet(bench: Bench, labels: dict[str, str]) -> Path:
    rows = [(uri, f"terme {number}") for number, uri in enumerate(labels)]
    return _csv(bench, [("uri", "prefLabel@fr"), *rows])


def _second_thesaurus(bench: Bench, labels: dict[str, str], language: str) -> Path:
    rows = [(f"https://example.org/{n}", label) for n, label in enumerate(labels.values())]
    return _csv(bench, [("uri", f"prefLabel@{language}"), *rows])


def _csv(bench: Bench, rows: list[tuple[str, str]]) -> Path:
    path = bench.folder() / "table.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def _empty(folder: Path, neo4j: Neo4jSettings | None) -> None:
    """Leave nothing in Neo4j."""
    with Workspace(folder, neo4j=neo4j) as workspace:
        for name in "t", "u":
            with suppress(NotFoundError):
                workspace.remove_thesaurus(name, confirm=True)
