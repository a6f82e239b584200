"""Finding a concept by its URI, CURIE, notation or label."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import AmbiguousError, NotFoundError
from skoscope.model.arrays import Indexes
from skoscope.model.texts import folded, folded_list
from skoscope.model.thesaurus import Concept, LabelKind, Thesaurus, column
from skoscope.model.vocabulary import expanded
from skoscope.model.wording import listed

UNKNOWN, AMBIGUOUS = -1, -2

Name = str | Concept
"""A URI, CURIE, notation or label, or a concept from an earlier result."""

_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 200
# A search scans all URIs or labels. A table of them takes as long as about so many searches.
_SEARCHES_BEFORE_LEARNING_URIS, _SEARCHES_BEFORE_LEARNING_LABELS = 10, 60


def spelt(name: Name) -> str:
    """Bytes of an argument that are not UTF-8 become question marks."""
    text = name.uri if isinstance(name, Concept) else str(name)
    return text if text.isascii() else text.encode(errors="replace").decode()


class Names:
    def __init__(self, thesaurus: Thesaurus, prefixes: Mapping[str, str]) -> None:
        self._thesaurus = thesaurus
        self._prefixes = prefixes
        self._searches = count(1)
        self._found: dict[Name, int] = {}

    def find(self, name: Name) -> int:
        """The one concept of this name, or an error that lists the candidates."""
        if (concept := self._found.get(name)) is not None:
            return concept
        concept = self._found.get(uri := self.uri(spelt(name)))
        if concept is not None and self._thesaurus.uris[concept].as_py() == uri:
            return concept
        if (searches := next(self._searches)) == _SEARCHES_BEFORE_LEARNING_URIS:
            self._found = self._known
        elif searches == _SEARCHES_BEFORE_LEARNING_LABELS:
            self._learn_labels()
        concept = int(pc.index(self._thesaurus.uris, spelt(name)).as_py())
        if concept < 0:
            matches = self.candidates(pa.array([spelt(name)]))[0]
            if len(matches) != 1:
                raise self.explain(spelt(name))
            concept = matches[0]
        if searches < _REMEMBERED and len(spelt(name)) <= _LONGEST_REMEMBERED:
            self._found[name] = concept
        return concept

    def _learn_labels(self) -> None:
        for table in self._thesaurus.labels, self._thesaurus.notations:
            texts = table["text"].unique()
            found = zip(texts.to_pylist(), self.find_all(texts).tolist(), strict=True)
            self._known.update((text, concept) for text, concept in found if concept >= 0)

    def require_all(self, names: Sequence[Name] | pa.Array) -> Indexes:
        """The concept for each name, or an error for the first that has none or several."""
        found = self.find_all(names)
        if len(found) and found.min() < 0:
            raise self.explain(spelt(names[int(np.argmax(found < 0))]))
        return found

    def find_all(self, names: Sequence[Name] | pa.Array) -> Indexes:
        """The concept for each name, UNKNOWN or AMBIGUOUS.

        A deprecated concept with a single replacement stands for that replacement.
        """
        if len(names) > len(self._thesaurus):  # worth Arrow's building a table of the URIs
            with suppress(pa.ArrowException):  # they are not all strings
                names = pa.array(names, pa.string())
        if arrow := isinstance(names, pa.Array):
            found = pc.index_in(names, self._thesaurus.uris).fill_null(UNKNOWN).to_numpy().copy()
        else:
            found = np.fromiter(map(self._known.get, names, repeat(UNKNOWN)), np.int32, len(names))
        if len(rest := np.flatnonzero(found < 0)):
            rows = rest.tolist()
            given = pa.array(names).take(rest) if arrow else [spelt(names[i]) for i in rows]
            others = pa.array(given, pa.string()).fill_null("").dictionary_encode()
            matches = self.candidates(others.dictionary)
            concepts = [m[0] if len(m) == 1 else AMBIGUOUS if m else UNKNOWN for m in matches]
            found[rest] = np.array(concepts)[others.indices.to_numpy()]
        return np.asarray(found)

    def senses(self, word: Name) -> Indexes:
        """All the concepts that carry a word as a label, in any letter case."""
        rows = pc.equal(self.folded_labels, folded(pa.array([spelt(word).strip()]))[0])
        concepts = np.unique(column(self._thesaurus.labels, "concept")[np.flatnonzero(rows)])
        return concepts if len(concepts) else self.require_all([word])

    def candidates(self, names: pa.Array) -> list[list[int]]:
        """For each name, the concepts that it matches in the most exact way that matches any."""
        names = pc.utf8_trim_whitespace(names)
        matches: list[list[int]] = [[] for _ in range(len(names))]
        waiting = np.arange(len(names))
        for way in self._ways():
            if not len(waiting):
                break
            wanted, keys, concepts = way(names.take(waiting))
            hits = np.flatnonzero(pc.is_in(keys, wanted))
            by_key: dict[str, set[int]] = {}
            for key, concept in zip(keys.take(hits).to_pylist(), concepts[hits], strict=True):
                by_key.setdefault(key, set()).add(int(concept))
            for position, key in zip(waiting, wanted.to_pylist(), strict=True):
                matches[position] = sorted(by_key.get(key, ()))
            waiting = waiting[[not matches[position] for position in waiting]]
        return matches

    def uri(self, name: str) -> str:
        return expanded(name, self._prefixes)

    @cached_property
    def deprecated(self) -> dict[str, tuple[str, list[str]]]:
        """Each deprecated URI's label and replacements."""
        rows = self._thesaurus.deprecated.to_pylist()
        return {row["uri"]: (row["label"], row["replacements"]) for row in rows}

    def explain(self, name: str) -> AmbiguousError | NotFoundError:
        """Why a name does not stand for one concept."""
        if candidates := self.candidates(pa.array([name]))[0]:
            return AmbiguousError(
                f'"{name}" names {len(candidates)} concepts: {self._described(candidates)}. '
                "Name one by its URI."
            )
        if retired := self.deprecated.get(self.uri(name)) or self._retired_as(name):
            label, replacements = retired
            remedy = f"Use {listed(replacements)}." if replacements else "Nothing replaces it."
            return NotFoundError(f'"{label}" is deprecated. {remedy}')
        nearest = self._nearest(name)
        remedy = "Name it by URI, CURIE, notation or label."
        remedy = f"The nearest: {self._described(nearest)}." if nearest else remedy
        return NotFoundError(f'No concept is named "{name}". {remedy}')

    def _retired_as(self, label: str) -> tuple[str, list[str]] | None:
        """The deprecated concept that had this label, if just one had."""
        wanted = label.strip().casefold()
        found = [each for each in self.deprecated.values() if each[0].casefold() == wanted]
        return found[0] if len(found) == 1 else None

    def _ways(self) -> Iterator[Callable[[pa.Array], tuple[pa.Array, pa.Array, Indexes]]]:
        """Ways to match, the most exact first. Each gives the names' keys and the concepts'."""
        thesaurus = self._thesaurus
        labels, notations = thesaurus.labels, thesaurus.notations
        everyone = np.arange(len(thesaurus))
        yield lambda names: (self._current_uris(names), thesaurus.uris, everyone)
        texts, owners = labels["text"].combine_chunks(), column(labels, "concept")
        preferred = column(labels, "kind") == LabelKind.PREFERRED
        yield lambda names: (names, texts.filter(preferred), owners[preferred])
        yield lambda names: (names, notations["text"], column(notations, "concept"))
        yield lambda names: (names, texts, owners)
        yield lambda names: (folded(names), folded(texts.filter(preferred)), owners[preferred])
        yield lambda names: (folded(names), self.folded_labels, owners)
        yield lambda names: (names, self.local_names, everyone)

    def _current_uris(self, names: pa.Array) -> pa.Array:
        uris = []
        for uri in map(self.uri, names.to_pylist()):
            seen = set()
            while uri not in seen and len(after := self.deprecated.get(uri, ("", []))[1]) == 1:
                seen.add(uri)
                uri = after[0]
            uris.append(uri)
        return pa.array(uris, pa.string())

    @cached_property
    def _known(self) -> dict[Name, int]:
        return dict(zip(self._thesaurus.uris.to_pylist(), range(len(self._thesaurus)), strict=True))

    @cached_property
    def folded_labels(self) -> pa.Array:
        return folded(self._thesaurus.labels["text"].combine_chunks())

    @cached_property
    def local_names(self) -> pa.Array:
        return pc.replace_substring_regex(self._thesaurus.uris, "^.*[/#:]([^/#:]+)/?$", r"\1")

    def _nearest(self, name: str) -> list[int]:
        from rapidfuzz import fuzz, process

        if re.match(r"<?\w+://", name):
            return []
        wanted, labels = folded_list([name])[0], self.folded_labels.to_pylist()
        best = process.extract(wanted, labels, scorer=fuzz.ratio, limit=20, score_cutoff=60)
        owners = column(self._thesaurus.labels, "concept")
        return list(dict.fromkeys(int(owners[row]) for _, _, row in best))[:3]

    def _described(self, concepts: list[int]) -> str:
        captions, uris = self._thesaurus.captions(), self._thesaurus.uris
        return listed([f'"{captions[c]}" <{uris[c]}>' for c in concepts], most=10)
