"""Completing what someone has typed to the names of concepts."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view

from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Indexes
from skoscope.model.splicing import GONE
from skoscope.model.texts import folded, folded_list
from skoscope.model.thesaurus import Concept, LabelKind, Thesaurus, column, rows_for
from skoscope.service.state.cache import inheritable, inherited
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_KINDS = (*(kind.name.lower() for kind in LabelKind), "notation")
_FEW_EDITED = 100

_Match = tuple[int, int, int, int, str, str]
"""Grade, kind, length and concept, by which matches are ordered; then the text and its tag."""
_WIDTH = 24
"""The bytes from each word's start by which it is sorted. Longer queries are checked one by one."""

_END = b"\x01"
_MANY = 128
_RANGES_KEPT = 4096

Graded = tuple[int, int]
"""How well a text matches, the lower the better; and its number."""


class WordStarts:
    """Each text has an owner and a language, both numbers. Better texts come first."""

    def __init__(self, texts: pa.Array, owners: Indexes, languages: Indexes) -> None:
        """The texts are folded."""
        self._text = _joined(texts)
        letters = np.frombuffer(self._text, np.uint8)
        ends = letters == _END[0]
        firsts = np.concatenate([[True], ends[:-1]])
        starts = np.flatnonzero((firsts | _word_starts(letters)) & ~ends)
        keys = sliding_window_view(letters, _WIDTH)[starts]
        order = pc.sort_indices(pa.array(keys.view(f"S{_WIDTH}").ravel())).to_numpy()
        self._keys = keys[order].view(f"S{_WIDTH}").ravel()
        self._starts = starts[order]
        rows = np.searchsorted(np.flatnonzero(ends), starts)[order]
        self._count = len(texts)
        self._ranks = rows + self._count * ~firsts[self._starts]
        self._languages = languages[rows] if len(np.unique(languages[languages >= 0])) > 1 else None
        self._owners = np.ascontiguousarray(owners).data
        self._of_many: dict[tuple[bytes, int, int], list[Graded]] = {}
        """The results for queries that begin many words."""

    def find(self, query: str, language: int, limit: int) -> list[Graded]:
        """The best text of each of the best owners.

        Whole texts come first, then those in the language or in none (-1), then those that begin
        with the query.
        """
        wanted = folded_list([query])[0].encode()
        if not wanted or _END in wanted:
            return []
        if found := self._of_many.get((wanted, language, limit)):
            return found
        key = wanted[: _WIDTH - 1]
        first, longer, end = self._keys.searchsorted((key, key + b"\x02", key + b"\xff")).tolist()
        found = self._best(wanted, first, longer, end, language, limit)
        if end - first > _MANY:
            if len(self._of_many) >= _RANGES_KEPT:
                self._of_many = {}
            self._of_many[wanted, language, limit] = found
        return found

    def _best(
        self, wanted: bytes, first: int, longer: int, end: int, language: int, limit: int
    ) -> list[Graded]:
        count, ranks = self._count, self._ranks[first:end].copy()
        whole: slice | Indexes = slice(longer - first)
        places: slice | Indexes = slice(first, end)
        if len(wanted) >= _WIDTH:
            starts, has = self._starts[places], self._text.startswith
            kept = np.flatnonzero([has(wanted, start) for start in starts.tolist()])
            whole = np.flatnonzero([has(wanted + _END, start) for start in starts[kept].tolist()])
            places, ranks = first + kept, ranks[kept]
        if longer > first or len(wanted) >= _WIDTH:
            ranks[whole] -= 4 * count * (ranks[whole] < count)
        if self._languages is not None:
            languages = self._languages[places]
            ranks += 2 * count * ((languages != language) & (languages >= 0))
        ranks.sort()
        owners = self._owners
        found: dict[int, Graded] = {}
        for rank in ranks.data:
            found.setdefault(owners[rank % count], divmod(rank, count))
            if len(found) == limit:
                break
        return list(found.values())


def _joined(texts: pa.Array) -> bytes:
    """Each text followed by the end mark, and room to read a key from the last."""
    clean = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts, "[\\x00\\x01]", " "))
    whole = pa.ListArray.from_arrays([0, len(texts)], clean)
    return bytes(pc.binary_join(whole, _END.decode())[0].as_buffer()) + _END * _WIDTH


def _word_starts(letters: Indexes) -> Indexes:
    """A word starts after a space or an ASCII mark. Bytes beyond ASCII count as letters."""
    in_words = np.array([byte > 127 or chr(byte).isalnum() for byte in range(256)])[letters]
    return np.asarray(in_words & ~np.roll(in_words, 1))


@dataclass(frozen=True)
class Completion(Concept):
    matched: str
    """The label or notation that matched, as the thesaurus writes it."""
    kind: str
    """preferred, alternative, hidden or notation."""
    language: str
    """Of the matched label."""


def complete(
    session: Session,
    text: str,
    *,
    language: str | None = None,
    limit: int = 10,
    thesaurus: str | None = None,
) -> list[Completion]:
    """The concepts with a label or notation that begins with the text, or has a word that does.

    Letter case and accents do not count. Whole labels come first, then those in `language`, then
    those that begin with the text, then preferred ones, then short ones.
    """
    require_at_least(1, "limit", limit)
    revision = session.revision(thesaurus)
    _, parts = _parts(revision)
    known = revision.language(language)
    number = revision.thesaurus.languages.index(known) if known else 0
    matches = [match for part in parts for match in part.matches(text, number, limit)]
    found = []
    for _, kind, _, node, matched, tag in sorted(matches)[:limit]:
        concept = revision.concept(node, known)
        found.append(Completion(concept.uri, concept.label, matched, _KINDS[kind], tag))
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
