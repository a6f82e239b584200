"""Finding texts that are spelt much like another, by the trigrams that they share with it."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Flags, Indexes, gather, minors, pair_keys, run_starts

LEAST_LIKENESS = 0.6

_POSTINGS = 2_500
_SURE_TRIGRAMS = 5  # one slip spoils at most four
_COMPARED = 48
_SHORT = 5  # characters, of which a slip may leave no trigram
_MARKS = re.compile(r"[\W_]+")


class Spellings:
    """Each text has an owner, which is a number. Texts and queries are folded."""

    def __init__(self, texts: pa.Array, owners: Indexes) -> None:
        plain = pc.utf8_trim(pc.replace_substring_regex(texts, r"[^\pL\pN]+", " "), " ")
        lengths = pc.utf8_length(plain).to_numpy()
        self._rows = np.argsort(lengths, kind="stable")
        self._owners = owners[self._rows]
        self._texts: list[str] = plain.take(self._rows).to_pylist()
        self._first_of_length = lengths[self._rows].searchsorted(
            np.arange(lengths.max(initial=0) + 2)
        )
        trigrams = _trigrams("  ".join(self._texts))
        places = np.repeat(np.arange(len(texts), dtype=np.int32), lengths[self._rows] + 2)
        order = np.argsort(trigrams[: len(places)], kind="stable")
        keys = pair_keys(trigrams[order], places[order])
        self._postings = keys[run_starts(keys)]
        """A trigram and a text that has it, in one number. Shorter texts come first."""

    def near(self, query: str, allowed: Flags | None) -> Iterator[tuple[int, float]]:
        """Rows of the allowed owners' texts, each with its likeness to the query.

        That is the share of characters that need no edit, and 1 for the same words in any order.
        Punctuation does not count.
        """
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        query = _MARKS.sub(" ", query).strip()
        places = self._likely(query, allowed).tolist() if query else []
        texts, words = [self._texts[place] for place in places], sorted(query.split())
        for _, likeness, at in process.extract_iter(
            query, texts, scorer=OSA.normalized_similarity, score_cutoff=LEAST_LIKENESS
        ):
            yield self._rows.item(places[at]), likeness
        if len(words) > 1:
            for place, text in zip(places, texts, strict=True):
                if len(text) == len(query) and sorted(text.split()) == words:
                    yield self._rows.item(place), 1.0

    def _likely(self, query: str, allowed: Flags | None) -> Indexes:
        """Of the texts of about the same length, those with most of the query's rarer trigrams."""
        short, longest = len(query) <= _SHORT, len(self._first_of_length) - 1
        slack = 1 if short else 2 + len(query) // 8
        lengths = [min(max(len(query) + step, 0), longest) for step in (-slack, slack + 1)]
        window = self._first_of_length[lengths]
        if short:
            places = np.arange(*window)
            return places if allowed is None else places[allowed[self._owners[places]]]
        trigrams = np.array([*{*_trigrams(query).tolist()}])
        bounds = self._postings.searchsorted(pair_keys(trigrams[:, None], window).ravel())
        sizes = bounds[1::2] - bounds[::2]
        rarest = sizes.argsort(kind="stable")[np.count_nonzero(sizes == 0) :]
        used = rarest[: max(_SURE_TRIGRAMS, int(sizes[rarest].cumsum().searchsorted(_POSTINGS)))]
        places = minors(self._postings[gather(bounds, 2 * used)[1]])
        if allowed is not None:
            places = places[allowed[self._owners[places]]]
        places, shared = np.unique(places, return_counts=True)
        if len(places) <= _COMPARED:
            return places
        as_long = self._first_of_length[min(len(query), longest)]
        merit = np.abs(places - as_long) - shared * len(self._texts)
        return np.asarray(places[merit.argpartition(_COMPARED)[:_COMPARED]])


def _trigrams(text: str) -> Indexes:
    """Hashed to 16 bits, which sort in linear time. Two spaces stand at each end."""
    letters = np.frombuffer(f"  {text}  ".encode("utf-32-le"), np.uint32)
    mixed = ((letters[:-2] * 8191 + letters[1:-1]) * 8191 + letters[2:]) * 2654435761
    return np.asarray(mixed >> 16, np.uint16)
