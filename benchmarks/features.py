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
_CYPHER = "MATCH (c:Concept {label: $label})<-[:BROADER]-(child) RETURN count(child) AS children"
_SPARQL = 'SELECT (COUNT(?child) AS ?n) {{ ?child skos:broader/skos:prefLabel "{}"@en }}'


@dataclass(frozen=True)
class Call:
    path: str
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Mapping[str, Any] | None = None
    """With it the call is a POST."""
    upload: Path | None = None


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


def adding(file: Path, name: str = "c") -> Feature:
    return Feature(
        "corpus add",
        lambda w: w.add_corpus(file, name=name, language="en"),
        ("corpus", "add", file, "--name", name, "--language", "en"),
        Call(f"{JOBS}/corpus", body={"name": name, "language": "en"}, upload=file),
        itemgetter("documents"),
        once=True,
    )


def on_concepts(concept: str, other: str) -> list[Feature]:
    start = concept[:4]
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
            _uris,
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
            _uris,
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
            lambda w: w.cypher(_CYPHER, {"label": concept}),
            ("cypher", _CYPHER, "-p", f"label={concept}"),
            Call("/api/v1/cypher", body={"query": _CYPHER, "parameters": {"label": concept}}),
            itemgetter("rows"),
        ),
        Feature(
            "sparql",
            lambda w: w.sparql(_SPARQL.format(concept)),
            ("sparql", _SPARQL.format(concept)),
            Call("/sparql", {"query": _SPARQL.format(concept)}),
            _count,
        ),
    ]


def on_documents(concept: str, text: str) -> list[Feature]:
    edit = AddLabel(concept, "study")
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
            lambda w: w.suggest(text, language="en"),
            ("suggest", "--language", "en"),
            Call(f"{THESAURUS}/suggest", body={"text": text, "language": "en"}),
            lambda result: _uris(result["results"]),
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
            _uris,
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
            ("edit", "add-label", concept, edit.text, "--preview", "c"),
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
            lambda result: len(result["proposals"]),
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
            lambda result: _uris(result["relabelled"]),
        ),
        Feature(
            "compare",
            lambda w: w.compare("t@1", "t"),
            ("compare", "t@1", "t"),
            Call("/api/v1/compare", sides),
            itemgetter("terms"),
        ),
    ]


def _uris(result: Any) -> list[str]:
    return [item["uri"] for item in (result["items"] if isinstance(result, dict) else result)]


def _count(result: Any) -> int:
    """The protocol has its own form of results."""
    if "results" in result:
        return int(result["results"]["bindings"][0]["n"]["value"])
    return int(result["rows"][0][0])


def _exported(workspace: Workspace, file: Path) -> str:
    workspace.export(file)
    return file.read_text("utf-8")
