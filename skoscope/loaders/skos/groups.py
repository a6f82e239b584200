"""Collections and concept groups as the top of a thesaurus, and arrays within it."""

from collections import defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, among, apart_from, reached, strings, union
from skoscope.model.vocabulary import ISOTHES, RDF, SKOS

GROUP_CLASSES = (
    SKOS + "Collection",
    SKOS + "OrderedCollection",
    ISOTHES + "ConceptGroup",
    ISOTHES + "ThesaurusArray",
)
ARRAYS = (ISOTHES + "superOrdinate", ISOTHES + "subordinateArray")


def group_links(lookup: Lookup, tops: pa.Array, excluded: pa.Array) -> pa.Table:
    """Links up from these concepts to their groups, and on to the groups that hold those."""
    links = pa.concat_tables(
        [
            lookup.links(
                ISOTHES + "superGroup",
                inverse=lookup.family(SKOS + "member", ISOTHES + "subGroup"),
            ),
            _listed_members(lookup),
        ]
    )
    groups = apart_from(among(links["object"].unique(), lookup.subjects), excluded)
    links = links.filter(pc.is_in(links["object"], groups))
    used = reached(tops, links.rename_columns(["object", "subject"]))
    return links.filter(pc.is_in(links["subject"], used))


def array_links(lookup: Lookup) -> pa.Table:
    """Links up from the members of ISO 25964 arrays to the concepts that the arrays divide.

    An array that names no such concept has that of the array which holds it.
    """
    above = lookup.relation(*ARRAYS)
    if not len(above):
        return above
    members: dict[str, list[str]] = defaultdict(list)
    held = [lookup.links(inverse=lookup.family(SKOS + "member")), _listed_members(lookup)]
    for link in pa.concat_tables(held).to_pylist():
        members[link["object"]].append(link["subject"])
    ordered = lookup.links(SKOS + "memberList")["subject"]
    for empty in union(lookup.instances(*GROUP_CLASSES), ordered).to_pylist():
        members.setdefault(empty, [])
    placed = set(above["subject"].to_pylist())
    children, parents = [], []
    for link in above.to_pylist():
        arrays, seen = [link["subject"]], set()
        for member in (member for array in arrays for member in members.get(array, ())):
            if member in placed or member in seen:
                continue
            seen.add(member)
            if member in members:
                arrays.append(member)
            else:
                children.append(member)
                parents.append(link["object"])
    return pa.table({"subject": strings(children), "object": strings(parents)})


def _listed_members(lookup: Lookup) -> pa.Table:
    """The members of ordered collections, each linked to its collection."""

    def objects(predicate: str) -> dict[str, str]:
        return {row["subject"]: row["object"] for row in lookup.links(predicate).to_pylist()}

    first, rest = objects(RDF + "first"), objects(RDF + "rest")
    members, groups = [], []
    for group, cell in objects(SKOS + "memberList").items():
        seen = set()
        while cell in first and cell not in seen:
            seen.add(cell)
            members.append(first[cell])
            groups.append(group)
            cell = rest.get(cell, "")
    return pa.table({"subject": strings(members), "object": strings(groups)})
