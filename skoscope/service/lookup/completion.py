"""Completing what someone has typed to the names of concepts."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Indexes
from skoscope.model.language_tags import language_code
from skoscope.model.splicing import GONE
from skoscope.model.texts import folded, folded_list
from skoscope.model.thesaurus import Concept, LabelKind, Thesaurus, column, rows_for
from skoscope.retrieval.word_starts import WordStarts
from skoscope.service.lookup.deprecated_concepts import deprecated_concept, deprecated_concepts
from skoscope.service.state.cache import derived, inheritable, inherited
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_KINDS = (*(kind.name.lower() for kind in LabelKind), "notation")
_FEW_EDITED = 100

_Match = tuple[int, int, int, int, str, str]
"""Grade, kind, length and concept, by which matches are ordered; then the text and its tag."""


@dataclass(frozen=True)
class Completion(Concept):
    matched: str
    """The label or notation that matched, as the thesaurus writes it."""
    kind: str
    """preferred, alternative, hidden or notation."""
    language: str
    """Of the matched label."""
    deprecated: bool = False
    qualifier: str = ""
    """Where another of the concepts found has the same label: its parents, or else its URI."""


def complete(
    session: Session,
    text: str,
    *,
    language: str | None = None,
    limit: int = 10,
    deprecated: bool = True,
    thesaurus: str | None = None,
) -> list[Completion]:
    """The concepts with a label or notation that begins with the text, or has a word that does.

    Letter case and accents do not count. Whole labels come first, then those in `language`, then
    those that begin with the text, then preferred ones, then short ones. Deprecated concepts
    come last, and are marked. Turn `deprecated` off where a subject or a parent is chosen.
    """
    require_at_least(1, "limit", limit)
    revision = session.revision(thesaurus)
    _, parts = _parts(revision)
    known = revision.language(language)
    number = revision.thesaurus.languages.index(language_code(known)) if known else 0
    matches = [match for part in parts for match in part.matches(text, number, limit)]
    found, nodes = [], {}
    for _, kind, _, node, matched, tag in sorted(matches)[:limit]:
        concept = revision.concept(node, known)
        nodes[concept.uri] = node
        found.append(Completion(concept.uri, concept.label, matched, _KINDS[kind], tag))
    if deprecated and len(revision.thesaurus.deprecated):
        retired = _deprecated_matches(revision, text, known, limit)
        # One that is named in full takes the last place, or current ones could hide it for good.
        if retired and limit > 1 and len({*folded_list([text.strip(), retired[0].matched])}) == 1:
            found = found[: limit - 1]
        found += retired
    return _qualified(revision, found[:limit], nodes, known)


def _qualified(
    revision: Revision, found: list[Completion], nodes: dict[str, int], language: str | None
) -> list[Completion]:
    labels = Counter(each.label.casefold() for each in found)
    namesakes = [each for each in found if labels[each.label.casefold()] > 1]
    if not namesakes:
        return found

    def place(uri: str) -> str:
        if uri not in nodes:  # it is deprecated
            return uri
        hierarchy = revision.hierarchy
        parents = [int(p) for p in hierarchy.parents[nodes[uri]] if p < hierarchy.concepts]
        above = sorted(revision.concept(parent, language).label for parent in parents)
        return f"under {'; '.join(above)}" if above else "a top concept"

    places = {each.uri: (each.label.casefold(), place(each.uri)) for each in namesakes}
    counts = Counter(places.values())
    qualifiers = {uri: key[1] if counts[key] == 1 else uri for uri, key in places.items()}
    return [replace(each, qualifier=qualifiers.get(each.uri, "")) for each in found]


def _deprecated_matches(
    revision: Revision, text: str, language: str | None, limit: int
) -> list[Completion]:
    part = _deprecated_part(revision)
    code = language_code(language or next(iter(revision.thesaurus.languages), ""))
    number = part.names.tags.index(code) if code in part.names.tags else 0
    found = []
    for _, kind, _, row, matched, tag in sorted(part.matches(text, number, limit)):
        concept = deprecated_concept(revision, row, language)
        found.append(Completion(concept.uri, concept.label, matched, _KINDS[kind], tag, True))
    return found


class _Names:
    """Concepts' labels and notations: the preferred first, and among equals the short."""

    def __init__(self, thesaurus: Thesaurus, concepts: Indexes | None = None) -> None:
        labels = rows_for(thesaurus.labels, concepts)
        notations = rows_for(thesaurus.notations, concepts)
        coded = pc.index_in(labels["language"], pa.array(thesaurus.languages, pa.string()))
        texts = pa.concat_arrays([table["text"].combine_chunks() for table in (labels, notations)])
        owners = np.concatenate([column(labels, "concept"), column(notations, "concept")])
        kinds = np.append(column(labels, "kind"), np.full(len(notations), len(LabelKind)))
        languages = np.append(coded.fill_null(-1).to_numpy(), np.full(len(notations), -1))
        order = np.lexsort((pc.utf8_length(texts).to_numpy(), kinds))
        owners, languages = owners[order], languages[order].astype(np.int16)
        texts = texts.take(order)
        self.uris = thesaurus.uris
        self.texts, self.tags = tuple(texts.to_pylist()), (*thesaurus.languages, "")
        self.owners, self.kinds, self.languages = owners.data, kinds[order].data, languages.data
        self.starts = WordStarts(folded(texts), owners, languages)


class _Part:
    """Names as a revision uses them. `nodes` has each owner's number there, or GONE."""

    def __init__(self, names: _Names, nodes: Indexes) -> None:
        self.names, self._nodes = names, nodes.data
        self.outdated = int(np.count_nonzero(nodes == GONE))

    def matches(self, text: str, language: int, limit: int) -> list[_Match]:
        names, nodes = self.names, self._nodes
        texts, owners, kinds, tags = names.texts, names.owners, names.kinds, names.tags
        return [
            (grade, kinds[row], len(texts[row]), node, texts[row], tags[names.languages[row]])
            for grade, row in names.starts.find(text, language, limit + self.outdated)
            if (node := nodes[owners[row]]) != GONE
        ]


@derived
def _deprecated_part(revision: Revision) -> _Part:
    retired = deprecated_concepts(revision)
    return _Part(_Names(retired), np.arange(len(retired)))


@inheritable
def _parts(revision: Revision) -> tuple[int, list[_Part]]:
    """After a few edits: an earlier revision's names, and those of the edited concepts.

    The number is that of the revision which the first part's names are from.
    """
    thesaurus = revision.thesaurus
    everyone = np.arange(len(thesaurus))
    number, parts = inherited(_parts, revision) or (0, [])
    if parts and (names := parts[0].names).tags[:-1] == thesaurus.languages:
        edited = np.flatnonzero(revision.edited > number)
        nodes = everyone
        if names.uris != thesaurus.uris:
            nodes = pc.index_in(names.uris, thesaurus.uris).fill_null(GONE).to_numpy()
        earlier = _Part(names, np.where(np.isin(nodes, edited), GONE, nodes))
        if max(earlier.outdated, len(edited)) <= _FEW_EDITED:
            return number, [earlier, _Part(_Names(thesaurus, edited), everyone)]
    return revision.entry.number, [_Part(_Names(thesaurus), everyone)]
