"""Evidence for concepts: the words that an indexer matched, and the passages around them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags, Indexes
from skoscope.model.findings import Evidence, Passage, Words
from skoscope.model.results import Result
from skoscope.service.corpora.annotations import AnnotationSet, find_set, read_batches
from skoscope.service.corpora.sets_of_a_thesaurus import only_corpus, revision_for
from skoscope.service.corpora.slices import Where, in_slice
from skoscope.service.state.concept_names import Name
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_WORDINGS = 20
MATCHES_READ = 1_000
"""A concept's wordings are counted in batches of documents until it has this many matches."""

_CONTEXT = 70


@dataclass(frozen=True)
class Sightings(Result, table="items"):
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
                wordings.update(_wording_of(text[start:end]) for start, end in spans)
            if table and listed:
                passages.append(passage(table["id"][row].as_py(), text, *spans[0]))
            matches, total = matches + len(spans), total + 1
    words = tuple(Words(*each) for each in wordings.most_common(_WORDINGS))
    counts = wordings.total(), matches
    return Sightings(source.name, documents, words, *counts, tuple(passages), offset, total)


def gather_evidence(
    session: Session,
    revision: Revision,
    annotation_set: AnnotationSet,
    concepts: Indexes,
    passages: int = 1,
    documents: Flags | None = None,
) -> dict[int, Evidence]:
    """Evidence for those of the concepts that the set found in the text.

    `documents` flags those of the corpus to look at; by default all.
    """
    if not annotation_set.stored:
        return {}
    room = np.zeros(len(revision.hierarchy), np.int64)
    room[concepts] = MATCHES_READ
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    examples: defaultdict[tuple[int, str], list[Passage]] = defaultdict(list)
    tables = session.catalogue.batches(annotation_set.corpus.file, ["id", "text"])
    batches = read_batches(session, revision, annotation_set, spans=True)
    first = 0
    for table, annotations in zip(tables, batches, strict=True):
        keep = room[annotations.concepts.values] > 0
        if documents is not None:
            keep &= documents[first:][annotations.concepts.owners]
        first += len(table)
        wanted = annotations.where(keep)
        if not wanted.spans or not len(wanted.scores):
            continue
        ids, texts = table["id"].to_pylist(), table["text"].to_pylist()
        spans, rows = wanted.spans, wanted.concepts
        owners, found = (np.repeat(a, np.diff(spans.offsets)) for a in (rows.owners, rows.values))
        np.subtract.at(room, found, 1)
        columns = (array.tolist() for array in (owners, found, spans.starts, spans.ends))
        for document, concept, start, end in zip(*columns, strict=True):
            wording = _wording_of(texts[document][start:end])
            counts[concept][wording] += 1
            shown = examples[concept, wording]
            if len(shown) < passages and (not shown or shown[-1].document_id != ids[document]):
                shown.append(passage(ids[document], texts[document], start, end))
        if room.max() <= 0:
            break
    evidence = {}
    for concept, wordings in counts.items():
        words = tuple(Words(text, count) for text, count in wordings.most_common(5))
        shown = [example for word in words for example in examples[concept, word.text]]
        evidence[concept] = Evidence(words, tuple(shown[:passages]))
    return evidence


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


def passage(document_id: str, text: str, start: int, end: int) -> Passage:
    """The match with whole words of its paragraph on either side, on one line."""
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    if "\n\n" in before:
        before = before.rpartition("\n\n")[2].lstrip()
    elif start > _CONTEXT:
        before = "… " + (before.partition(" ")[2] or before)
    if "\n\n" in after:
        after = after.partition("\n\n")[0].rstrip()
    elif end + _CONTEXT < len(text):
        after = (after.rpartition(" ")[0] or after) + " …"
    before, match, after = (
        " ".join(f"|{part}|".split())[1:-1] for part in (before, text[start:end], after)
    )
    return Passage(document_id, before, match, after)


def _wording_of(match: str) -> str:
    """One spelling for matches that differ in spacing, or in a capital at the start of words."""
    return " ".join(word.lower() if word[1:].islower() else word for word in match.split())
