"""The features of a team's daily work, in the form of `features.py`."""

from operator import itemgetter
from pathlib import Path
from typing import Any

from benchmarks.features import JOBS, THESAURUS, Call, Feature, uris_in
from skoscope.model.edits import AddLabel, CreateScheme

_CORPUS = "/api/v1/corpora/c"


def placing(label: str, language: str) -> Feature:
    return Feature(
        "place",
        lambda w: w.place(label, language=language),
        ("place", label, "--language", language),
        Call(f"{THESAURUS}/place", body={"concepts": [{"label": label}], "language": language}),
        lambda result: [uris_in(each["parents"]) for each in _items(result)],
    )


def translating(sheet: Path, language: str) -> list[Feature]:
    """The sheet has French labels."""
    scheme = CreateScheme("Selection", language, "https://example.org/selection")
    creating = "edit", "create-scheme", scheme.label, "--language", language, "--uri", scheme.uri
    return [
        Feature(
            "edit apply",
            lambda w: w.apply_sheet(sheet),
            ("edit", "apply", sheet),
            Call(f"{THESAURUS}/sheets", content=sheet),
            itemgetter("changed_rows"),
            once=True,
        ),
        Feature(
            "translations",
            lambda w: w.translations("fr", source=language, state="missing", limit=20),
            ("translations", "fr", "--source", language, "--state", "missing", "--limit", 20),
            Call(
                f"{THESAURUS}/translations",
                {"target": "fr", "source": language, "state": "missing", "limit": 20},
            ),
            lambda result: (result["total"], uris_in(result)),
        ),
        Feature(
            "edit create-scheme",
            lambda w: w.edit(scheme),
            creating,
            Call(f"{THESAURUS}/edits", body={"edits": [scheme.to_json()]}),
            itemgetter("added"),
            once=True,
        ),
        Feature(
            "schemes", lambda w: w.schemes(), ("schemes",), Call(f"{THESAURUS}/schemes"), uris_in
        ),
    ]


def proposing(concept: str, language: str) -> list[Feature]:
    edit = AddLabel(concept, "proposed wording", language)
    return [
        Feature(
            "edit --propose",
            lambda w: w.propose(edit),
            ("edit", "add-label", concept, edit.text, "--language", language, "--propose"),
            Call(f"{THESAURUS}/proposals", body={"edits": [edit.to_json()]}),
            itemgetter("description"),
            once=True,
        ),
        Feature(
            "proposals accept",
            lambda w: w.accept_proposals(1),
            ("proposals", "accept", 1),
            Call(f"{THESAURUS}/proposals/accept", body={"ids": [1]}),
            lambda result: [each["revision"] for each in result["done"]],
            once=True,
        ),
    ]


def cataloguing(concept: str, document: str, text: str, more: Path) -> list[Feature]:
    """They need the model `m`. The file has further documents."""
    return [
        Feature(
            "index --model",
            lambda w: w.index("c", model="m", name="learnt"),
            ("index", "c", "--model", "m", "--name", "learnt"),
            Call(f"{JOBS}/index", body={"corpus": "c", "model": "m", "name": "learnt"}),
            itemgetter("annotations"),
            once=True,
        ),
        Feature(
            "evaluate --agreement",
            lambda w: w.evaluate_agreement("c"),
            ("evaluate", "c", "--agreement"),
            Call(f"{_CORPUS}/agreement"),
            itemgetter("summary"),
        ),
        Feature(
            "corrections queue",
            lambda w: w.correction_queue("c", model="m"),
            ("corrections", "queue", "c", "--model", "m"),
            Call(f"{_CORPUS}/corrections/queue", {"model": "m", "limit": 20}),
            lambda result: [each["document_id"] for each in result["items"]],
        ),
        Feature(
            "corrections save",
            lambda w: w.correct("c", document, add=[concept]),
            ("corrections", "save", "c", document, "--add", concept),
            Call(f"{_CORPUS}/corrections", body={"document_id": document, "add": [concept]}),
            lambda result: uris_in(result["added"]),
            once=True,
        ),
        Feature(
            "suggest --model",
            lambda w: w.suggest(text, model="m"),
            ("suggest", "--model", "m"),
            Call(f"{THESAURUS}/suggest", body={"text": text, "model": "m"}),
            lambda result: uris_in(result["results"]),
            stdin=text,
        ),
        Feature(
            "corpus append",
            lambda w: w.append_documents(more, corpus="c"),
            ("corpus", "append", "c", more),
            Call(f"{JOBS}/append", body={"corpus": "c"}, upload=more),
            itemgetter("added"),
            once=True,
        ),
        Feature(
            "cluster terms",
            lambda w: w.cluster_terms("c/manual", threshold=0.2),
            ("cluster", "terms", "c/manual", "--threshold", 0.2),
            Call(f"{JOBS}/cluster-terms", body={"source": "c/manual", "threshold": 0.2}),
            itemgetter("documents", "links"),
            once=True,
        ),
        Feature(
            "cluster documents",
            lambda w: w.cluster_documents("c/manual"),
            ("cluster", "documents", "c/manual"),
            Call(f"{JOBS}/cluster-documents", body={"annotation_set": "c/manual"}),
            itemgetter("cohesion"),
            once=True,
        ),
    ]


def mapping(other: Path) -> list[Feature]:
    """They leave a second thesaurus in the workspace, so they come last."""
    sides = {"first": "t", "second": "u"}
    return [
        Feature(
            "load, a second thesaurus",
            lambda w: w.load(other, name="u"),
            ("load", other, "--name", "u"),
            Call(f"{JOBS}/load", body={"name": "u"}, upload=other),
            itemgetter("concepts"),
            once=True,
        ),
        Feature(
            "align --propose",
            lambda w: w.align("t", "u", propose=True),
            ("align", "t", "u", "--propose"),
            Call(f"{JOBS}/align", body=sides | {"propose": True}),
            itemgetter("counts"),
            once=True,
        ),
        Feature(
            "mappings accept",
            lambda w: w.accept_mappings(thesaurus="t"),
            ("mappings", "accept", "--thesaurus", "t"),
            Call(f"{THESAURUS}/mappings/accept", body={}),
            itemgetter("accepted"),
            once=True,
        ),
        Feature(
            "mappings translate",
            lambda w: w.translate_annotations("c/manual", to="u"),
            ("mappings", "translate", "c/manual", "--to", "u"),
            Call(f"{_CORPUS}/sets/manual/translate", body={"to": "u"}),
            itemgetter("carried"),
            once=True,
        ),
    ]


def _items(result: Any) -> list[Any]:
    return result["items"] if isinstance(result, dict) else result
