"""Which of the most frequent concepts owe their frequency to a misleading label."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from skoscope.measures.agreement import hits
from skoscope.measures.gaps import burstiness, concentration
from skoscope.measures.information import frequencies
from skoscope.measures.misleading import Sign, WordUse, sign_against
from skoscope.measures.usage import OVERUSED, Usage
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.findings import Misleading, Passage
from skoscope.model.thesaurus import rows_of
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import MANUAL, AnnotationSet, read_batches, read_set
from skoscope.service.corpora.corpora import set_names
from skoscope.service.fit.samples import usage_of
from skoscope.service.indexing.evidence import passage
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

EXAMINED = 50
"""How many of the most overused concepts are judged."""
_MOST_CHARACTERS = 10_000_000
_PASSAGES = 2
_NAME = 0.75  # the least share of a name's occurrences that have a capital
_REASONS = {
    Sign.STRAY: "The documents say little about the concepts around it in the thesaurus.",
    Sign.EVERYDAY: "It is an everyday word, little more common here than in any other text.",
    Sign.UNASSIGNED: "It does not point to this subject.",
}


@dataclass
class _Wording:
    """Where one wording matched one concept."""

    documents: Counter[int] = field(default_factory=Counter)
    capitalised: int = 0
    passages: list[Passage] = field(default_factory=list)

    @property
    def is_capitalised(self) -> bool:
        return self.capitalised >= _NAME * self.documents.total()


@dataclass(frozen=True, eq=False)
class _Sample:
    """The opening documents of a corpus, with the matches of the concepts under examination."""

    words: Indexes
    """How many each document has."""
    wordings: Mapping[int, Mapping[str, _Wording]]


def overused_concepts(usage: Usage, misleading: Mapping[int, Misleading], limit: int) -> Indexes:
    """The misleading ones first. A longer list begins as a shorter one does."""
    nodes = usage.concepts(OVERUSED, max(limit, EXAMINED))
    first = np.isin(nodes, list(misleading)) & (np.arange(len(nodes)) < EXAMINED)
    return nodes[np.argsort(~first, kind="stable")][:limit]


@derived
def misleading_labels(
    session: Session, revision: Revision, source: AnnotationSet
) -> dict[int, Misleading]:
    """The overused concepts that at least half of their documents get by misleading words."""
    if not (source.stored and source.language):
        return {}
    found = read_set(session, revision, source)
    nodes = usage_of(revision, found).concepts(OVERUSED, EXAMINED)
    sample = _read(session, revision, source, nodes)
    read = np.arange(len(sample.words))
    subjects = Rows(np.zeros(len(read) + 1, np.int64), np.zeros(0, np.int32))
    if MANUAL in set_names(session, source.corpus):
        manual = read_set(session, revision, AnnotationSet(source.corpus, None))
        subjects = manual.concepts.take(read)
    uses = _Uses(revision, source.language, sample, found.take(read), subjects)
    verdicts = {
        node: _verdict(list(uses.of(node)), sample.wordings[node]) for node in sample.wordings
    }
    return {node: verdict for node, verdict in verdicts.items() if verdict}


def _verdict(
    uses: list[tuple[str, WordUse]], wordings: Mapping[str, _Wording]
) -> Misleading | None:
    against = [(text, use, sign) for text, use in uses if (sign := sign_against(use))]
    against.sort(key=lambda each: -each[1].documents)
    misled = {row for text, _, _ in against for row in wordings[text].documents}
    if 2 * len(misled) < len({row for each in wordings.values() for row in each.documents}):
        return None
    text, use, sign = against[0]
    reason = _REASONS[sign]
    if use.catalogued:
        reason += (
            f" Your cataloguers gave this concept or a close one to {use.confirmed or 'none'} of "
            f"{counted(use.catalogued, 'document')} with this word."
        )
    others = tuple(other for other, _, _ in against[1:])
    return Misleading(text, others, reason, tuple(wordings[text].passages))


class _Uses:
    """Measures how the single words that match a concept are used."""

    def __init__(
        self, revision: Revision, language: str, sample: _Sample, found: Annotations, subjects: Rows
    ) -> None:
        self._revision, self._language, self._sample = revision, language, sample
        self._found, self._subjects = found, subjects
        self._matches = np.bincount(found.concepts.owners, found.occurrences, len(found))
        self._frequency = frequencies(found, len(revision.hierarchy), True)
        # They do not in German, nor in titles that give each word a capital.
        every = [each for own in sample.wordings.values() for each in own.values()]
        capitalised = sum(each.capitalised for each in every)
        self._capitals_mark_names = capitalised < _NAME * sum(e.documents.total() for e in every)
        self._catalogued = subjects.lengths > 0
        compared = self._catalogued[found.concepts.owners].sum()
        self._precision = hits(found.concepts, subjects).sum() / max(compared, 1)

    def of(self, node: int) -> Iterator[tuple[str, WordUse]]:
        from skoscope.indexing.word_frequencies import word_frequencies

        close, around = self._neighbours(node)
        near = self._count(around)
        others = self._matches - self._count(np.array([node]))
        by_chance = near.sum() / max(others.sum(), 1)
        agreeing = np.isin(self._subjects.values, np.append(close, node))
        confirmed = np.bincount(self._subjects.owners[agreeing], minlength=len(near)) > 0
        words, hierarchy = self._sample.words, self._revision.hierarchy
        is_top = (hierarchy.parents[node] >= hierarchy.concepts).all()
        isolation = 0 if is_top else self._frequency[node] / (near.sum() + 1)
        for text, wording in self._sample.wordings[node].items():
            rows, counts = np.array(list(wording.documents.items())).T
            if len(text.split()) > 1 or (wording.is_capitalised and self._capitals_mark_names):
                continue
            met = counts @ (near[rows] / np.maximum(others[rows], 1))
            chance = by_chance * counts[others[rows] > 0].sum()
            catalogued = int(self._catalogued[rows].sum())
            yield (
                text,
                WordUse(
                    documents=len(rows),
                    share=counts.sum() / words.sum(),
                    general_share=float(word_frequencies([text], self._language)[0]),
                    burstiness=burstiness(counts, concentration(words)),
                    context=(met + 0.5) / (chance + 0.5) if len(around) else None,
                    isolation=isolation,
                    catalogued=catalogued,
                    confirmed=int(confirmed[rows].sum()),
                    expected=catalogued * self._precision,
                ),
            )

    def _count(self, nodes: Indexes) -> Indexes:
        """Their matches in each document."""
        rows = self._found.concepts
        among = np.isin(rows.values, nodes)
        return np.bincount(rows.owners[among], self._found.occurrences[among], len(rows))

    def _neighbours(self, node: int) -> tuple[Indexes, Indexes]:
        """Its broader, narrower and related concepts; and those with its siblings."""
        hierarchy, thesaurus = self._revision.hierarchy, self._revision.thesaurus
        parents = hierarchy.parents[node]
        parents = parents[parents < hierarchy.concepts]
        related = rows_of(thesaurus.related, node)["target"].to_numpy()
        close = np.concatenate([parents, hierarchy.descendants[node], related])
        around = np.concatenate([close, hierarchy.children.take(parents).values])
        return close, np.setdiff1d(around[thesaurus.assignable[around]], node)


def _read(session: Session, revision: Revision, source: AnnotationSet, nodes: Indexes) -> _Sample:
    wordings = defaultdict[int, defaultdict[str, _Wording]](lambda: defaultdict(_Wording))
    words, characters = list[int](), 0
    tables = session.catalogue.batches(source.corpus.file, ["id", "text"])
    for table, batch in zip(tables, read_batches(session, revision, source, True), strict=True):
        ids, texts = table["id"].to_pylist(), table["text"].to_pylist()
        wanted = batch.where(np.isin(batch.concepts.values, nodes))
        if spans := wanted.spans:
            lengths = np.diff(spans.offsets)
            owners, concepts = (
                np.repeat(a, lengths) for a in (wanted.concepts.owners, wanted.concepts.values)
            )
            columns = (array.tolist() for array in (owners, concepts, spans.starts, spans.ends))
            for row, node, start, end in zip(*columns, strict=True):
                text = texts[row][start:end]
                wording, document = wordings[node][text.lower()], len(words) + row
                if len(wording.passages) < _PASSAGES and document not in wording.documents:
                    wording.passages.append(passage(ids[row], texts[row], start, end))
                wording.documents[document] += 1
                wording.capitalised += text[:1].isupper()
        words += [len(text.split()) for text in texts]
        if (characters := characters + sum(map(len, texts))) >= _MOST_CHARACTERS:
            break
    return _Sample(np.array(words), wordings)
