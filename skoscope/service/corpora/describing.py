"""A corpus's metadata fields and their commonest values, from which a slice is chosen."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from skoscope.service.corpora.documents import CorpusInfo, find_corpus, set_names
from skoscope.service.corpora.metadata import metadata_records
from skoscope.service.corpora.slices import value_texts
from skoscope.service.session import Session

_MOST_FIELDS = 100
_LONGEST_VALUE = 200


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
class CorpusDetails(CorpusInfo):
    language: str | None
    """As stated when the corpus was added."""
    fields: tuple[MetadataField, ...]
    """The commonest first."""


def describe_corpus(session: Session, name: str, *, values: int = 20) -> CorpusDetails:
    """A corpus with its metadata fields, and so many `values` of each."""
    corpus = find_corpus(session, name)
    having, counts = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for record in metadata_records(session, corpus):
        for field, value in record.items():
            if texts := set(value_texts(value)):
                having[field] += 1
                counts[field].update(text for text in texts if len(text) <= _LONGEST_VALUE)
    fields = tuple(
        MetadataField(field, documents, len(counts[field]), _commonest(counts[field], values))
        for field, documents in having.most_common(_MOST_FIELDS)
    )
    sets = tuple(set_names(session, corpus))
    return CorpusDetails(name, corpus.documents, sets, corpus.details["language"], fields)


def _commonest(counts: Counter[str], limit: int) -> tuple[FieldValue, ...]:
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return tuple(FieldValue(*item) for item in ranked[:limit])
