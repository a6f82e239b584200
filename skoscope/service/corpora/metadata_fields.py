"""A corpus's metadata fields and their commonest values, from which a slice is chosen."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import pyarrow as pa

from skoscope.service.corpora.corpora import CorpusInfo, find_corpus, set_names
from skoscope.service.corpora.metadata import metadata_records
from skoscope.service.corpora.slices import value_texts
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.mapped import Recipe, mapped_parts

_MOST_FIELDS = 100
_LONGEST_VALUE = 200
_FIELDS = pa.schema(
    {
        "name": pa.string(),
        "documents": pa.int64(),
        "values": pa.list_(pa.large_string()),
        "counts": pa.list_(pa.int64()),
    }
)


@dataclass(frozen=True)
class FieldValue:
    value: str
    documents: int


@dataclass(frozen=True)
class MetadataField:
    name: str
    documents: int
    """Those that have a value."""
    distinct: int
    values: tuple[FieldValue, ...]
    """The commonest first. Long texts are left out."""


@dataclass(frozen=True)
class CorpusDetails(CorpusInfo, table="fields"):
    language: str | None
    """As stated when the corpus was added."""
    fields: tuple[MetadataField, ...]
    """The commonest first."""


def describe_corpus(session: Session, name: str, *, values: int = 20) -> CorpusDetails:
    """A corpus with its metadata fields, and so many `values` of each."""
    corpus = find_corpus(session, name)
    kept = mapped_parts(
        session.database, Recipe("fields", [corpus.file]), lambda: _counted(session, corpus)
    )["fields"]
    fields = tuple(
        MetadataField(
            field.as_py(),
            documents.as_py(),
            len(texts),
            tuple(map(FieldValue, *(each.values[:values].to_pylist() for each in (texts, counts)))),
        )
        for field, documents, texts, counts in zip(*kept.columns, strict=True)
    )
    sets = tuple(set_names(session, corpus))
    return CorpusDetails(name, corpus.documents, sets, corpus.details["language"], fields)


def _counted(session: Session, corpus: CorpusEntry) -> Parts:
    """A row for each field, with all its values."""
    having, counts = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for record in metadata_records(session, corpus):
        for field, value in record.items():
            if texts := set(value_texts(value)):
                having[field] += 1
                counts[field].update(text for text in texts if len(text) <= _LONGEST_VALUE)
    rows = []
    for field, documents in having.most_common(_MOST_FIELDS):
        ranked = dict(sorted(counts[field].items(), key=lambda item: (-item[1], item[0])))
        row = field, documents, list(ranked), list(ranked.values())
        rows.append(dict(zip(_FIELDS.names, row, strict=True)))
    return {"fields": pa.Table.from_pylist(rows, _FIELDS)}
