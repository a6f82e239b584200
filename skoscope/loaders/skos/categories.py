"""Categories: concepts that hold the hierarchy together and are not assigned to documents."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, among, strings, union
from skoscope.model.equivalents import GUIDE_CLASSES
from skoscope.model.messages import with_options

PUBLISHED = (
    "http://zbw.eu/namespaces/zbw-extensions/Thsys",  # STW's subthesauri
    "http://id.nlm.nih.gov/mesh/category/*",  # MeSH's lettered tops
    *GUIDE_CLASSES,
)
"""The rules that hold until the user gives others."""


def categories(lookup: Lookup, rules: Sequence[str], uris: pa.Array) -> pa.Array:
    rules = rules or PUBLISHED
    prefixed = [uris.filter(pc.starts_with(uris, rule[:-1])) for rule in rules if rule[-1:] == "*"]
    return union(strings(rules), lookup.instances(*rules), *prefixed)


def rule_warnings(lookup: Lookup, rules: Sequence[str], uris: pa.Array) -> list[str]:
    return [
        (
            f"No concept matches the category rule {rule}. "
            + with_options("Give {categories} a class, a concept's URI, or a prefix and *.")
        )
        for rule in rules
        if not len(among(uris, categories(lookup, [rule], uris)))
    ]
