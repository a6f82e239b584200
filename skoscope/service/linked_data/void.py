"""The datasets in the Vocabulary of Interlinked Datasets (VoID)."""

from collections.abc import Iterator
from urllib.parse import quote

from skoscope.model.statements import Statement, Statements, distinct, statements_of
from skoscope.model.vocabulary import DCT, OWL, RDF, SKOS, XSD
from skoscope.service.linked_data.datasets import Dataset, End
from skoscope.service.thesauri.export import RDF_WRITERS

VOID = "http://rdfs.org/ns/void#"
PREFIXES = {"void": VOID, "formats": "http://www.w3.org/ns/formats/"}

_FOAF = "http://xmlns.com/foaf/0.1/"
_FEATURES = ("Turtle", "JSON-LD", "RDF_XML", "N-Triples")


def dump_path(thesaurus: str, syntax: str) -> str:
    return f"/data/{quote(thesaurus, safe='')}.{syntax}"


def void(datasets: list[Dataset], root: str) -> Statements:
    """`root` is the service's address, with no slash at its end."""
    page = f"{root}/data"
    rows = [_link(page, RDF + "type", VOID + "DatasetDescription")]
    for dataset in datasets:
        iri = _iri(root, End(dataset.name, loaded=True))
        rows.append(_link(page, _FOAF + "topic", iri))
        rows += [*_access(dataset, iri, root), *_about(dataset, iri), *_links(dataset, iri, root)]
    return distinct(statements_of(rows))


def _access(dataset: Dataset, iri: str, root: str) -> Iterator[Statement]:
    yield _link(iri, VOID + "sparqlEndpoint", f"{root}/sparql")
    yield _link(iri, VOID + "uriLookupEndpoint", f"{root}/data?uri=")
    for syntax in RDF_WRITERS:
        yield _link(iri, VOID + "dataDump", root + dump_path(dataset.name, syntax))
    for feature in _FEATURES:
        yield _link(iri, VOID + "feature", PREFIXES["formats"] + feature)
    for scheme in dataset.contents.schemes:
        yield _link(iri, VOID + "rootResource", scheme)
    if not dataset.contents.example.startswith("_:"):
        yield _link(iri, VOID + "exampleResource", dataset.contents.example)


def _about(dataset: Dataset, iri: str) -> Iterator[Statement]:
    contents = dataset.contents
    yield _link(iri, RDF + "type", VOID + "Dataset")
    for title, language in contents.titles or [(dataset.name, "")]:
        yield _text(iri, DCT + "title", title, language)
    for licence in contents.licences:
        yield _link(iri, DCT + "license", licence)
    yield _text(iri, OWL + "versionInfo", f"revision {dataset.revision}")
    yield _count(iri, "triples", contents.triples)
    yield _count(iri, "entities", contents.concepts)
    yield _count(iri, "distinctSubjects", contents.subjects)
    yield _count(iri, "properties", contents.properties)
    yield _count(iri, "classes", len(contents.classes))
    for number, (name, count) in enumerate(sorted(contents.classes.items()), 1):
        yield _link(iri, VOID + "classPartition", part := f"{iri}/class/{number}")
        yield _link(part, VOID + "class", name)
        yield _count(part, "entities", count)


def _links(dataset: Dataset, iri: str, root: str) -> Iterator[Statement]:
    for number, linkset in enumerate(dataset.linksets, 1):
        yield _link(iri, VOID + "subset", part := f"{iri}/links/{number}")
        yield _link(part, RDF + "type", VOID + "Linkset")
        yield _link(part, VOID + "linkPredicate", SKOS + linkset.relation)
        yield _count(part, "triples", linkset.triples)
        for role, end in ("subjectsTarget", linkset.source), ("objectsTarget", linkset.target):
            yield _link(part, VOID + role, target := _iri(root, end))
            if not end.loaded:
                yield _link(target, RDF + "type", VOID + "Dataset")
                yield _text(target, VOID + "uriSpace", end.name)


def _iri(root: str, end: End) -> str:
    return f"{root}/data#{'' if end.loaded else '/'}{quote(end.name, safe='')}"


def _link(subject: str, predicate: str, target: str) -> Statement:
    return subject, predicate, target, "", ""


def _text(subject: str, predicate: str, text: str, language: str = "") -> Statement:
    return subject, predicate, text, RDF + "langString" if language else XSD + "string", language


def _count(subject: str, name: str, count: int) -> Statement:
    return subject, VOID + name, str(count), XSD + "integer", ""
