"""Each feature as a user asks for it in Python, on the command line and over HTTP."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any

from skoscope import Workspace
from skoscope.model.edits import AddLabel

THESAURUS = "/api/v1/thesauri/t"
JOBS = "/api/v1/jobs"
_CYPHER = (
    "MATCH (c:Concept {workspace: $workspace, thesaurus: $thesaurus})<-[:BROADER]-(child) "
    "WHERE $label IN c.prefLabels RETURN count(child) AS children"
)
_SPARQL = 'SELECT (COUNT(?child) AS ?n) {{ ?child skos:broader/skos:prefLabel "{}"@{} }}'


@dataclass(frozen=True)
class Call:
    path: str
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Mapping[str, Any] | None = None
    """With it the call is a POST."""
    upload: Path | None = None
    content: Path | None = None
    """A file that is itself the body."""


@dataclass(frozen=True)
class Feature:
    name: str
    python: Callable[[Workspace], Any]
    command: tuple[object, ...] | None
    call: Call
    answer: Callable[[Any], object]
    """From the result as plain data, what all interfaces must agree on."""
    once: bool = False
    """Whether it is work that is done once, and not asked for again."""
    stdin: str = ""


def loading(file: Path) -> Feature:
    return Feature(
        "load",
        lambda w: w.load(file, name="t"),
        ("load", file, "--name", "t"),
        Call(f"{JOBS}/load", body={"name": "t"}, upload=file),
        itemgetter("concepts"),
        once=True,
    )


def adding(file: Path, name: str = "c", language: str = "en") -> Feature:
    return Feature(
        "corpus add",
        lambda w: w.add_corpus(file, name=name, language=language),
        ("corpus", "add", file, "--name", name, "--language", language),
        Call(f"{JOBS}/corpus", body={"name": name, "language": language}, upload=file),
        itemgetter("documents"),
        once=True,
    )


def on_concepts(concept: str, other: str, language: str = "en") -> list[Feature]:
    start, tagged, sparql = concept[:4], f"{concept}@{language}", _SPARQL.format(concept, language)
    return [
        Feature(
            "show",
            lambda w: w.show(concept),
            ("show", concept),
            Call(f"{THESAURUS}/concept", {"concept": concept}),
            itemgetter("uri"),
        ),
        Feature(
            "complete",
            lambda w: w.complete(start),
            None,
            Call(f"{THESAURUS}/complete", {"q": start}),
            uris_in,
        ),
        Feature(
            "similarity",
            lambda w: w.similarity(concept, other),
            ("similarity", concept, other),
            Call(f"{THESAURUS}/similarity", {"first": concept, "second": other}),
            itemgetter("score"),
        ),
        Feature(
            "nearest",
            lambda w: w.nearest(concept),
            ("nearest", concept),
            Call(f"{THESAURUS}/nearest", {"concept": concept}),
            uris_in,
        ),
        Feature(
            "check",
            lambda w: w.check(),
            ("check",),
            Call(f"{THESAURUS}/check"),
            lambda result: result.get("total", len(result["findings"])) + 1,
        ),
        Feature(
            "export",
            lambda w: _exported(w, w.path / "export.ttl"),
            ("export", "--out", "export.ttl"),
            Call(f"{THESAURUS}/export"),
            lambda text: text.count("prefLabel"),
        ),
        Feature(
            "cypher",
            lambda w: w.cypher(_CYPHER, {"label": tagged}),
            ("cypher", _CYPHER, "-p", f"label={tagged}"),
            Call("/api/v1/cypher", body={"query": _CYPHER, "parameters": {"label": tagged}}),
            itemgetter("rows"),
        ),
        Feature(
            "sparql",
            lambda w: w.sparql(sparql),
            ("sparql", sparql),
            Call("/sparql", {"query": sparql}),
            _count,
        ),
    ]


def on_documents(
    concept: str, text: str, language: str = "en", frequent: str = "study"
) -> list[Feature]:
    """The preview is of the word `frequent` as a synonym."""
    edit = AddLabel(concept, frequent, language)
    return [
        Feature(
            "index",
            lambda w: w.index("c"),
            ("index", "c"),
            Call(f"{JOBS}/index", body={"corpus": "c"}),
            itemgetter("annotations"),
            once=True,
        ),
        Feature(
            "suggest",
            lambda w: w.suggest(text, language=language),
            ("suggest", "--language", language),
            Call(f"{THESAURUS}/suggest", body={"text": text, "language": language}),
            lambda result: uris_in(result["results"]),
            stdin=text,
        ),
        Feature(
            "evaluate",
            lambda w: w.evaluate("c/auto"),
            ("evaluate", "c/auto"),
            Call("/api/v1/corpora/c/sets/auto/evaluation"),
            itemgetter("recall"),
        ),
        Feature(
            "analyze",
            lambda w: w.analyze("overused", annotation_set="c/auto", limit=10),
            ("analyze", "overused", "--set", "c/auto", "--limit", 10),
            Call(f"{THESAURUS}/analyses/overused", {"set": "c/auto", "limit": 10}),
            uris_in,
        ),
        Feature(
            "fit",
            lambda w: w.fit_of("c/auto"),
            ("fit", "t", "c"),
            Call(f"{THESAURUS}/fit", {"set": "c/auto"}),
            itemgetter("suitability"),
        ),
        Feature(
            "search",
            lambda w: w.search(concept, corpora=["c"]),
            ("search", concept, "--corpus", "c"),
            Call("/api/v1/search", {"q": concept, "corpora": "c"}),
            lambda result: [hit["document_id"] for hit in result["results"]],
        ),
        Feature(
            "preview",
            lambda w: w.preview(edit, corpus="c"),
            ("edit", "add-label", concept, edit.text, "--language", language, "--preview", "c"),
            Call(f"{THESAURUS}/preview", body={"edits": [edit.to_json()], "corpus": "c"}),
            itemgetter("documents_changed"),
        ),
    ]


def learning(corpus: str) -> list[Feature]:
    return [
        Feature(
            "train",
            lambda w: w.train(corpus, name="m"),
            ("train", corpus, "--name", "m"),
            Call(f"{JOBS}/train", body={"corpus": corpus, "name": "m"}),
            itemgetter("documents"),
            once=True,
        ),
        Feature(
            "advise",
            lambda w: w.advise(corpus),
            ("advise", corpus),
            Call(f"{JOBS}/advise", body={"corpus": corpus}),
            lambda result: [(each["kind"], each["wording"]) for each in result["proposals"]],
            once=True,
        ),
    ]


def labelling(concept: str, text: str) -> Feature:
    edit = AddLabel(concept, text)
    return Feature(
        "edit",
        lambda w: w.edit(edit),
        ("edit", "add-label", concept, text),
        Call(f"{THESAURUS}/edits", body={"edits": [edit.to_json()]}),
        itemgetter("added"),
    )


def undoing() -> Feature:
    call = Call(f"{THESAURUS}/undo", body={})
    return Feature(
        "undo", lambda w: w.undo(), ("undo",), call, lambda result: result["revision"] > 2
    )


def on_revisions() -> list[Feature]:
    """The first revision against the latest."""
    sides = {"first": "t@1", "second": "t"}
    return [
        Feature(
            "diff",
            lambda w: w.diff("t@1", "t"),
            ("diff", "t@1", "t"),
            Call("/api/v1/diff", sides),
            lambda result: uris_in(result["relabelled"]),
        ),
        Feature(
            "compare",
            lambda w: w.compare("t@1", "t"),
            ("compare", "t@1", "t"),
            Call("/api/v1/compare", sides),
            itemgetter("terms"),
        ),
    ]


def uris_in(result: Any) -> list[str]:
    return [item["uri"] for item in (result["items"] if isinstance(result, dict) else result)]


def _count(result: Any) -> int:
    """The protocol has its own form of results."""
    if "results" in result:
        return int(result["results"]["bindings"][0]["n"]["value"])
    return int(result["rows"][0][0])


def _exported(workspace: Workspace, file: Path) -> str:
    workspace.export(file)
    return file.read_text("utf-8")
