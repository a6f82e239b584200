"""A column of keywords as people type them: labels of any kind, some with slips."""

import random
import string
from dataclasses import dataclass

from skoscope.model.thesaurus import Thesaurus


@dataclass(frozen=True)
class Keyword:
    text: str
    uri: str
    slips: int


def keywords(thesaurus: Thesaurus, slips: list[int], seed: int) -> list[Keyword]:
    """Labels drawn at random, one for each number of slips."""
    chance = random.Random(seed)
    rows = thesaurus.labels.take(chance.sample(range(len(thesaurus.labels)), len(slips)))
    column = []
    for row, count in zip(rows.to_pylist(), slips, strict=True):
        text = row["text"]
        while count and text.lower() == row["text"].lower():
            for _ in range(count):
                text = _slipped(text, chance)
        column.append(Keyword(text, thesaurus.uris[row["concept"]].as_py(), count))
    chance.shuffle(column)
    return column


def _slipped(text: str, chance: random.Random) -> str:
    """With a character added, dropped, replaced, or swapped with the next."""
    at, letter = chance.randrange(max(len(text), 1)), chance.choice(string.ascii_lowercase)
    pair = text[at : at + 2]
    changed = chance.choice([letter + pair, pair[1:], letter + pair[1:], pair[::-1]])
    return text[:at] + changed + text[at + 2 :]
