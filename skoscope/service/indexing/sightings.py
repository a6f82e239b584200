"""Everywhere that an indexer found one concept."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags
from skoscope.model.findings import Passage, Words
from skoscope.service.corpora.annotation_sets import AnnotationSet, find_set, read_batches
from skoscope.service.corpora.defaults import only_corpus, revision_for
from skoscope.service.corpora.slices import Where, in_slice
from skoscope.service.indexing.evidence import MATCHES_READ, passage, wording_of
from skoscope.service.names import Name
from skoscope.service.revision import Revision
from skoscope.service.session import Session

_WORDINGS = 20


@dataclass(frozen=True)
class Sightings:
    annotation_set: str
    documents: int
    """How many have the concept, with or without a match in their text."""
    words: tuple[Words, ...]
    """The most frequent wordings, among the first `matches_counted` matches."""
    matches_counted: int
    matches: int
    items: tuple[Passage, ...]
    """From `offset` on, each document's first match."""
    offset: int
    total: int
    """How many documents have a match."""


def evidence(
    session: Session,
    concept: Name,
    *,
    annotation_set: str | None = None,
    where: Where = (),
    offset: int = 0,
    limit: int = 20,
    thesaurus: str | None = None,
) -> Sightings:
    """The words that matched a concept, and a passage from each document. Manual sets have none."""
    require_at_least(1, "limit", limit)
    require_at_least(0, "offset", offset)
    revision = revision_for(session, thesaurus, annotation_set)
    node = revision.names.find(concept)
    source = find_set(session, annotation_set or only_corpus(session, revision), revision.name)
    chosen = in_slice(session, source.corpus, where) if where else None
    batches = session.catalogue.numbered(source.corpus.file)
    wordings: Counter[str] = Counter()
    passages = []
    documents = matches = total = 0
    for number, having in enumerate(_spans(session, revision, source, node, chosen)):
        table = None
        documents += len(having)
        for row, spans in ((row, spans) for row, spans in having if spans):
            listed, counted = offset <= total < offset + limit, matches < MATCHES_READ
            if listed or counted:
                table = table or batches.read(number, ["id", "text"])
                text = table["text"][row].as_py()
            if counted:
                wordings.update(wording_of(text[start:end]) for start, end in spans)
            if table and listed:
                passages.append(passage(table["id"][row].as_py(), text, *spans[0]))
            matches, total = matches + len(spans), total + 1
    words = tuple(Words(*each) for each in wordings.most_common(_WORDINGS))
    counts = wordings.total(), matches
    return Sightings(source.name, documents, words, *counts, tuple(passages), offset, total)


def _spans(
    session: Session, revision: Revision, source: AnnotationSet, node: int, chosen: Flags | None
) -> Iterator[list[tuple[int, list[tuple[int, int]]]]]:
    """For each batch, the rows that have the concept, each with its matches."""
    first = 0
    for batch in read_batches(session, revision, source, spans=True):
        keep = batch.concepts.values == node
        if chosen is not None:
            keep &= chosen[first:][batch.concepts.owners]
        first += len(batch)
        found = batch.where(keep)
        rows = found.concepts.owners.tolist()
        if spans := found.spans:
            pairs = list(zip(spans.starts.tolist(), spans.ends.tolist(), strict=True))
            own = [pairs[spans.offsets[i] : spans.offsets[i + 1]] for i in range(len(rows))]
        else:
            own = [[]] * len(rows)
        yield list(zip(rows, own, strict=True))
