"""Collections and concept groups as the top of a thesaurus."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, among, apart_from, reached, strings
from skoscope.model.vocabulary import ISOTHES, RDF, SKOS

GROUP_CLASSES = (
    SKOS + "Collection",
    SKOS + "OrderedCollection",
    ISOTHES + "ConceptGroup",
    ISOTHES + "ThesaurusArray",
)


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
