"""Thesauri, corpora, sets, analyses and reports as files."""

from pathlib import Path
from typing import Literal

from fastapi import Response

from skoscope.service.fit.analysis_result import Among
from skoscope.web.api.analyses import Analysing, IndexersSet
from skoscope.web.inputs.parameters import Conditions, Language, Limit, SetInPath, Text
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(tags=["Exports"], dependencies=HEAVY)


@router.get("/thesauri/{thesaurus}/export", **FILE)
def export(
    workspace: Seen,
    thesaurus: str,
    format: Literal["ttl", "rdf", "nt", "jsonld", "csv", "xlsx", "tsv", "txt", "sssom.tsv"] = "ttl",
    gzip: bool = False,
    language: Text | None = None,
    revision: Text | None = None,
    branch: Text | None = None,
    lacking: Text | None = None,
) -> Response:
    """A thesaurus as SKOS, as a spreadsheet or for another tool.

    tsv is Annif's vocabulary, txt Solr's synonyms and sssom.tsv the mappings, each in one
    `language`. `revision` is a number or a release's name. csv and xlsx can be cut to the
    `branch` below a concept, and to the concepts `lacking` a preferred label in a language.
    """

    def write(file: Path) -> object:
        return workspace.export(
            file,
            language=language,
            branch=branch,
            lacking=lacking,
            revision=revision,
            thesaurus=thesaurus,
        )

    return download(f"{thesaurus} {revision or ''}", format + ".gz" * gzip, write)


@router.get("/corpora/{corpus}/export", **FILE)
def export_corpus(
    workspace: Seen, corpus: str, format: Literal["jsonl", "csv", "tsv", "parquet"] = "jsonl"
) -> Response:
    """A corpus with its manual subjects."""
    return download(corpus, format, lambda file: workspace.export_corpus(corpus, file))


@router.get("/corpora/{corpus}/sets/{set}/export", **FILE)
def export_annotations(
    workspace: Seen,
    name: SetInPath,
    format: Literal["jsonl", "csv", "parquet", "ttl", "nt"] = "jsonl",
    base: Text | None = None,
    where: Conditions = (),
    labels: Language = None,
    thesaurus: Text | None = None,
) -> Response:
    """An annotation set.

    ttl and nt hold `dct:subject` triples. A document whose link and id are no IRI is named by
    `base` and its id.
    """

    def write(file: Path) -> object:
        return workspace.export_annotations(
            name, file, base=base, where=where, labels=labels, thesaurus=thesaurus
        )

    return download(name, format, write)


@router.get("/thesauri/{thesaurus}/analyses/{analysis}/export", **FILE)
def export_analysis(
    analysing: Analysing,
    thesaurus: str,
    analysis: str,
    format: Literal["csv", "parquet", "svg", "png", "html"] = "csv",
    top: Text | None = None,
    among: Among = None,
    lowest: bool = False,
) -> Response:
    """The whole ranked list, or a treemap. A picture shows the branch of the concept `top`."""

    def write(file: Path) -> object:
        found = analysing()
        found.save(file, top=top, among=among, lowest=lowest)
        return found

    return download(f"{thesaurus} {analysis}", format, write)


@router.get("/thesauri/{thesaurus}/fit/export", **FILE)
def export_fit(
    workspace: Seen,
    thesaurus: str,
    annotation_set: IndexersSet,
    limit: Limit = 10,
    where: Conditions = (),
    labels: Language = None,
) -> Response:
    """The fit as an HTML report."""

    def write(file: Path) -> object:
        return workspace.fit_of(
            annotation_set,
            limit=limit,
            where=where,
            labels=labels,
            report=file,
            thesaurus=thesaurus,
        )

    return download(f"{thesaurus} fit", "html", write)
