"""Giving a thesaurus back: whole as RDF, or in part for spreadsheets and other tools."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.files import extension, stem
from skoscope.loaders.lookup import Lookup
from skoscope.loaders.mappings.skos import stated_mappings
from skoscope.loaders.writers.jsonld import write_jsonld
from skoscope.loaders.writers.label_lists import write_annif_vocabulary, write_synonyms
from skoscope.loaders.writers.rdflib_graph import rdflib_graph
from skoscope.loaders.writers.rdfxml import write_rdfxml
from skoscope.loaders.writers.spreadsheet import (
    concept_table,
    stamped,
    with_language,
    write_concept_csv,
    write_concept_xlsx,
)
from skoscope.loaders.writers.sssom import write_sssom
from skoscope.loaders.writers.turtle import write_ntriples, write_turtle
from skoscope.model.language_tags import covers, is_regional
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.sheets import Stamp
from skoscope.model.statements import Statements, publishable
from skoscope.model.thesaurus import LabelKind, Thesaurus, column, language_code
from skoscope.model.wording import listed
from skoscope.service.edits.labels import valid_tag
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.concept_names import Name
from skoscope.service.state.session import Location, Session
from skoscope.storage.history import RevisionEntry

if TYPE_CHECKING:
    from rdflib import Graph

_FORMATS = {
    ".ttl": "Turtle",
    **dict.fromkeys((".rdf", ".xml", ".owl"), "RDF/XML"),
    ".nt": "N-Triples",
    **dict.fromkeys((".jsonld", ".json"), "JSON-LD"),
    ".csv": "CSV",
    ".xlsx": "xlsx",
    ".tsv": "Annif vocabulary",
    ".txt": "Solr synonyms",
    ".sssom.tsv": "SSSOM",
}
RDF_WRITERS = {
    "ttl": write_turtle,
    "jsonld": write_jsonld,
    "rdf": write_rdfxml,
    "nt": write_ntriples,
}
_SYNTAXES = {_FORMATS[f".{ending}"]: write for ending, write in RDF_WRITERS.items()}
_SPREADSHEETS = {"CSV": write_concept_csv, "xlsx": write_concept_xlsx}
_LABEL_LISTS = {"Annif vocabulary": write_annif_vocabulary, "Solr synonyms": write_synonyms}


@dataclass(frozen=True)
class Exported(Result):
    name: str
    revision: int
    file: str
    format: str
    language: str | None
    """None where the format holds every language."""
    statements: int | None = None
    """For RDF. The other formats have `rows`."""
    rows: int | None = None


def export(
    session: Session,
    out: Location,
    *,
    language: str | None = None,
    branch: Name | None = None,
    lacking: str | None = None,
    revision: int | str | None = None,
    thesaurus: str | None = None,
) -> Exported:
    """Write a thesaurus in the format that the file's extension names, with or without `.gz`.

    `.ttl`, `.rdf`, `.nt` and `.jsonld` hold every statement; `.csv` and `.xlsx` one concept a row.
    `.tsv` (Annif's vocabulary), `.txt` (Solr synonyms) and `.sssom.tsv` (mappings) have labels in
    one `language`, by default the thesaurus's main one.

    A table can be cut to the `branch` below a concept, and to the concepts that are `lacking` a
    preferred label in a language.
    """
    path = Path(out)
    format = _format_of(path)
    if language and (format in _SYNTAXES or format in _SPREADSHEETS):
        raise InputError(
            f"{format} is exported with every language. " + with_options("Leave out {language}.")
        )
    if (branch or lacking) and format not in _SPREADSHEETS:
        raise InputError(
            "Only a table can be cut to some concepts. Export as .xlsx or .csv, "
            + with_options("or leave out {branch} and {lacking}.")
        )
    entry = session.entry(thesaurus, revision)
    about = entry.thesaurus, entry.number, str(path), format
    session.progress(f"Writing {format}", 0, None)
    if format in _SYNTAXES:
        statements = published(session, entry)
        with _opened(path) as stream:
            _SYNTAXES[format](statements, entry.prefixes, stream)
        return Exported(*about, None, statements=len(statements))
    content = session.revision(entry.thesaurus, entry.number).thesaurus
    if format in _SPREADSHEETS:
        table = _sheet(session, entry, branch, lacking)
        with _opened(path) as stream:
            _SPREADSHEETS[format](table, stream)
        return Exported(*about, None, rows=len(table))
    language = _language(content, language)
    with _opened(path) as stream:
        if format in _LABEL_LISTS:
            rows = _LABEL_LISTS[format](content, language, stream)
        else:
            statements = published(session, entry)
            rows = _write_mappings(content, Lookup(statements), entry.prefixes, language, stream)
    return Exported(*about, language, rows=rows)


def _write_mappings(
    thesaurus: Thesaurus, lookup: Lookup, prefixes: dict[str, str], language: str, stream: IO[bytes]
) -> int:
    captions = thesaurus.captions(language).to_pylist()
    labels = dict(zip(thesaurus.uris.to_pylist(), captions, strict=True))
    mappings = [
        replace(each, first=replace(each.first, label=labels.get(each.first.uri, "")))
        for each in sorted(stated_mappings(lookup), key=lambda each: each.triple)
    ]
    if not mappings:
        raise InputError(
            "The thesaurus has no mapping, such as skos:exactMatch, for SSSOM to hold. "
            "Load its mappings with it."
        )
    write_sssom(mappings, prefixes, lookup, stream)
    return len(mappings)


def to_rdflib(
    session: Session, *, revision: int | str | None = None, thesaurus: str | None = None
) -> "Graph":
    """The statements that `export` writes, as a new `rdflib.Graph`."""
    entry = session.entry(thesaurus, revision)
    return rdflib_graph(published(session, entry), entry.prefixes)


def published(session: Session, entry: RevisionEntry) -> Statements:
    return publishable(session.record.statements(entry))


def _sheet(
    session: Session, entry: RevisionEntry, branch: Name | None, lacking: str | None
) -> pa.Table:
    revision = session.revision(entry.thesaurus, entry.number)
    content = revision.thesaurus
    whole = table = concept_table(content, published(session, entry))
    nodes = np.arange(len(content))
    if branch:
        nodes = np.sort(revision.hierarchy.descendants[revision.names.find(branch)])
    if lacking:
        wanted, labels = valid_tag(lacking), content.labels
        tags = [tag for tag in content.closest_tags(wanted) if covers(wanted, tag)]
        spoken = labels.filter(pc.is_in(labels["tag"], pa.array(tags, pa.string())))
        named = column(spoken, "concept")[column(spoken, "kind") == LabelKind.PREFERRED]
        nodes = np.setdiff1d(nodes, named)
        table = with_language(table, next(iter(tags), wanted))
    if branch or lacking:
        table = table.take(nodes)
    return stamped(table, Stamp(entry.thesaurus, entry.number, part=len(table) < len(whole)))


def _format_of(path: Path) -> str:
    ending = extension(path)
    if ending not in _FORMATS or path.suffix.lower() not in (ending, ".gz"):
        endings = listed(list(_FORMATS), len(_FORMATS), "or")
        raise InputError(f"The name {path} must end in {endings}; .gz may follow.")
    require_writable(path, path.suffix.lower())
    return _FORMATS.get(Path(stem(path)).suffix.lower() + ending, _FORMATS[ending])


def _language(thesaurus: Thesaurus, asked: str | None) -> str:
    if not asked:
        return next(iter(thesaurus.languages), "")
    code = language_code(asked)
    if thesaurus.languages and code not in thesaurus.languages:
        known = listed(thesaurus.languages, 20, "or")
        raise NotFoundError(f'The thesaurus has no label in "{asked}". Choose {known}.')
    return asked if is_regional(asked) else code


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    """Packed with neither name nor time, so that the same content gives the same bytes."""
    with writing(path) as partial, partial.open("wb") as file:
        if path.suffix.lower() != ".gz":
            yield file
            return
        with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
            yield cast(IO[bytes], packed)
