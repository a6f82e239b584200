"""The names that the indexer's sets get, and which of them a corpus's name alone means."""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from skoscope.model.origin import Origin
from skoscope.storage.catalogue import SetEntry

AUTO = "auto"


def has_default_name(stored: SetEntry) -> bool:
    """Whether it is named as Skoscope names sets. Any other may have been kept for comparison."""
    pattern = rf"{AUTO}|{re.escape(long_name(stored.origin))}(-\d+)?"
    return not stored.origin.imported and bool(re.fullmatch(pattern, stored.name))


def default_name(sets: Mapping[str, SetEntry], origin: Origin) -> str | None:
    """That of the set of this origin which was made without a name."""
    own = (name for name, each in sets.items() if each.origin == origin and has_default_name(each))
    return next(own, None)


def free_name(sets: Mapping[str, SetEntry], origin: Origin, wanted: str | None) -> str:
    """The first name that no set of another origin has."""
    names = _candidates(origin, wanted)
    return next(name for name in names if name not in sets or sets[name].origin == origin)


def _candidates(origin: Origin, wanted: str | None) -> Iterator[str]:
    if wanted is None:
        yield AUTO
    yield (stem := wanted or long_name(origin))
    yield from (f"{stem}-{number}" for number in count(2))


def long_name(origin: Origin) -> str:
    return "-".join([AUTO, *([origin.model] if origin.model else origin.thesauri)])
