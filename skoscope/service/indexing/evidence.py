"""The words that matched a concept, and passages in which they stand."""

from collections import Counter, defaultdict

import numpy as np

from skoscope.model.arrays import Flags, Indexes
from skoscope.model.findings import Evidence, Passage, Words
from skoscope.service.corpora.annotation_sets import AnnotationSet, read_batches
from skoscope.service.revision import Revision
from skoscope.service.session import Session

MATCHES_READ = 1_000
"""A concept's wordings are counted in batches of documents until it has this many matches."""

_CONTEXT = 70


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
            wording = wording_of(texts[document][start:end])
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


def wording_of(match: str) -> str:
    """One spelling for matches that differ in spacing, or in a capital at the start of words."""
    return " ".join(word.lower() if word[1:].islower() else word for word in match.split())
