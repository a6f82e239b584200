"""Which concepts belong to which concept scheme."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup, apart_from, reached
from skoscope.loaders.skos.labels import label_literals
from skoscope.model.messages import with_options
from skoscope.model.thesaurus import LabelKind
from skoscope.model.vocabulary import SKOS
from skoscope.model.wording import listed


def outside_scheme(
    lookup: Lookup, scheme: str, resources: pa.Array, broader: pa.Table, origin: str
) -> pa.Array:
    """The resources that are not in the scheme. One that names none is in those of its parents."""
    members = _members(lookup)
    chosen = pc.equal(members["object"], _named(lookup, scheme, members, origin))
    unplaced = broader.filter(pc.invert(pc.is_in(broader["subject"], members["subject"].unique())))
    return apart_from(resources, reached(members["subject"].filter(chosen).unique(), unplaced))


def in_any_scheme(lookup: Lookup) -> pa.Array:
    return _members(lookup)["subject"].unique()


def scheme_warnings(lookup: Lookup, uris: pa.Array) -> list[str]:
    members = _members(lookup)
    schemes = members["object"].filter(pc.is_in(members["subject"], uris)).unique().sort()
    if len(schemes) < 2:
        return []
    return [
        (
            f"{len(schemes):,} concept schemes were read as one thesaurus: "
            f"{listed(schemes.to_pylist(), most=3)}. "
            + with_options("Choose one with load {scheme}, or say {scheme} all.")
        )
    ]


def _members(lookup: Lookup) -> pa.Table:
    stated = lookup.family(SKOS + "inScheme", SKOS + "topConceptOf")
    return lookup.links(*stated, inverse=lookup.family(SKOS + "hasTopConcept"))


def _named(lookup: Lookup, name: str, members: pa.Table, origin: str) -> str:
    schemes = members["object"].unique().sort()
    if name in schemes.to_pylist():
        return name
    titles = label_literals(lookup, LabelKind.PREFERRED)
    rows = titles.filter(pc.is_in(titles["subject"], schemes)).to_pylist()
    found = {row["subject"] for row in rows if row["object"].casefold() == name.casefold()}
    if len(found) == 1:
        return str(found.pop())
    choices = listed([*schemes.to_pylist()[:20], "all"], most=21, last="or")
    raise InputError(
        f'{origin} has no one concept scheme "{name}". '
        + with_options("For {scheme}, say ")
        + f"{choices}."
    )
