"""How a thesaurus is to be read: the user's choices, recorded as statements of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup, strings
from skoscope.model.statements import Statements, statements_of
from skoscope.model.vocabulary import LOCAL, XSD, expanded
from skoscope.model.wording import listed

CATEGORY = LOCAL + "category"
SCHEME = LOCAL + "scheme"
GROUPS = LOCAL + "groups"
NOTATION_ORDER = LOCAL + "notationOrder"

ALL_SCHEMES = "all"
NOTATION_ORDERS = ("natural", "decimal")


@dataclass(frozen=True)
class Settings:
    """What is None or empty stays as it is recorded."""

    categories: Sequence[str] = ()
    """Rules: each a class, a concept's URI, or a URI prefix followed by `*`."""
    scheme: str | None = None
    """The one concept scheme to read, by URI, CURIE or title, or "all"."""
    groups: bool | None = None
    """Whether collections stand above the concepts that have no parent."""
    notation_order: str | None = None
    """`natural` puts 1.2 before 1.10, and `decimal` after it."""

    def __post_init__(self) -> None:
        if self.notation_order not in (None, *NOTATION_ORDERS):
            raise InputError(
                f'"{self.notation_order}" is not an order of notations. '
                f"Choose {listed(NOTATION_ORDERS, last='or')}."
            )


def with_settings(local: Statements, settings: Settings, prefixes: Mapping[str, str]) -> Statements:
    """The user's own statements, with the given settings in place of the recorded ones."""
    values = {
        CATEGORY: {expanded(rule, prefixes) for rule in settings.categories},
        SCHEME: {expanded(settings.scheme, prefixes)} if settings.scheme else set(),
        GROUPS: set() if settings.groups is None else {str(settings.groups).lower()},
        NOTATION_ORDER: {settings.notation_order} if settings.notation_order else set(),
    }
    rows = [(LOCAL, key, value, XSD + "string", "") for key in values for value in values[key]]
    replaced = pc.is_in(local["predicate"], strings([row[1] for row in rows]))
    return pa.concat_tables([local.filter(pc.invert(replaced)), statements_of(sorted(rows))])


def recorded_settings(lookup: Lookup) -> Settings:
    def values(predicate: str) -> list[str]:
        return sorted(lookup.literals(predicate)["object"].to_pylist())

    return Settings(
        categories=values(CATEGORY),
        scheme=next(iter(values(SCHEME)), None),
        groups=next((value == "true" for value in values(GROUPS)), None),
        notation_order=next(iter(values(NOTATION_ORDER)), None),
    )
