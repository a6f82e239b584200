"""What a change means, found by interpreting only the statements around it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, among, apart_from, strings, union
from skoscope.loaders.skos.groups import ARRAYS
from skoscope.loaders.skos.interpreting import TOPS, check_extent, closing_links, tabulated
from skoscope.loaders.skos.mapping_targets import loose_targets, namespaces
from skoscope.loaders.skos.outline import Outline, concepts_in, retired_in
from skoscope.loaders.skos.settings import ALL_SCHEMES, recorded_settings
from skoscope.model.equivalents import LINKING, STATUS, with_equivalents
from skoscope.model.splicing import DESCRIPTIONS, LINKS, Spliced
from skoscope.model.statement_index import LOCAL_CHANGE, StatementIndex
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import Thesaurus, column, string
from skoscope.model.vocabulary import LOCAL, RDF, RDFS, SKOS, SKOSXL

_SUBCLASS = RDFS + "subClassOf"
_SCHEMA = (_SUBCLASS, RDFS + "subPropertyOf")
_WORDINGS = with_equivalents(SKOSXL + "literalForm", RDF + "value")
_ONE_WAY = with_equivalents(RDF + "type", SKOS + "inScheme", STATUS)
"""These say nothing of their object, to which a whole thesaurus may point."""
_MEMBERSHIP = (*ARRAYS, SKOS + "member", SKOS + "memberList", RDF + "first", RDF + "rest")


def reinterpreted(
    before: Thesaurus, after: StatementIndex, changed: Statements, origin: str
) -> Spliced | None:
    """The thesaurus after these statements came or went. None if they may bear on all of it."""
    if len(changed) > LOCAL_CHANGE or _sets_rules(changed) or not _has_own_hierarchy(before):
        return None
    resources = _touched(after, changed)
    lookup = Lookup(_around(after, resources))
    settings = recorded_settings(lookup)
    if settings.groups or settings.scheme not in (None, ALL_SCHEMES):
        return None
    outline = _outline(lookup, resources, before)
    if _bears_on_arrays(after, lookup, changed) or _may_be_foreign(
        lookup, outline, resources, before
    ):
        return None
    if len(subclasses := lookup.links(_SUBCLASS)["subject"]) and len(
        among(union(before.uris, outline.uris), subclasses.unique())
    ):
        return None
    local = tabulated(lookup, outline, settings, origin)
    stated = _as_stated(before)
    spliced = Spliced.of(stated, _as_stated(local), resources)
    links, uris, tops = spliced.thesaurus.broader, spliced.thesaurus.uris, lookup.family(*TOPS)
    if links is stated.broader and not len(_with(changed, tops)):
        spliced = replace(spliced, thesaurus=replace(spliced.thesaurus, broader=before.broader))
    else:
        closing = closing_links(Lookup(after.having(predicates=[*tops, *_SCHEMA])), links, uris)
        spliced = spliced.without_cycles(closing)
        check_extent(spliced.thesaurus.broader, len(uris), origin)
    return spliced if _has_own_hierarchy(spliced.thesaurus) else None


def compared(
    before: Thesaurus, whole: Thesaurus, after: StatementIndex, changed: Statements
) -> Spliced | None:
    """For a thesaurus that had to be interpreted whole: the few concepts in which it differs.

    None unless splicing those into the earlier one gives it exactly.
    """
    if len(changed) > LOCAL_CHANGE or len(before.cycle_edges):
        return None
    came_or_went = apart_from(before.uris, whole.uris), apart_from(whole.uris, before.uris)
    resources = union(_touched(after, changed), *came_or_went)
    if len(resources) > LOCAL_CHANGE:
        return None
    spliced = Spliced.of(before, whole, resources)
    tables = "concepts", "cycle_edges", *DESCRIPTIONS, *LINKS
    if any(getattr(spliced.thesaurus, name) != getattr(whole, name) for name in tables):
        return None
    return replace(spliced, thesaurus=whole)


def _as_stated(thesaurus: Thesaurus) -> Thesaurus:
    links = pa.concat_tables([thesaurus.broader, thesaurus.cycle_edges]).combine_chunks()
    return replace(thesaurus, broader=links)


def _sets_rules(changed: Statements) -> bool:
    return LOCAL in changed["subject"].to_pylist() or bool(len(_with(changed, _SCHEMA)))


def _bears_on_arrays(after: StatementIndex, around: Lookup, changed: Statements) -> bool:
    """An array gives its members their parent from some statements away."""
    if len(_with(changed, ARRAYS)):
        return True
    membership = around.family(*_MEMBERSHIP)
    near = len(around.links(*membership)) or len(_with(changed, membership))
    return bool(near and len(after.having(predicates=around.family(*ARRAYS))))


def _may_be_foreign(
    around: Lookup, outline: Outline, resources: pa.Array, before: Thesaurus
) -> bool:
    """Whether a concept is another publisher's depends on all that share its namespace."""
    touched = among(outline.uris, resources)
    if len(loose_targets(around, touched, outline.broader)):
        return True
    fresh = namespaces(apart_from(touched, before.uris)).unique().to_pylist()
    return not all(pc.any(pc.starts_with(before.uris, name)).as_py() for name in fresh)


def _has_own_hierarchy(thesaurus: Thesaurus) -> bool:
    """Whether some parent is no group, so that groups do not stand in for a hierarchy."""
    return bool(np.any(thesaurus.assignable[column(thesaurus.broader, "target")]))


def _touched(index: StatementIndex, changed: Statements) -> pa.Array:
    """Both ends of the statements, and whatever has one of them as its label or note."""
    found = [changed["subject"], _links(changed)["object"]]
    if len(worded := _with(changed, _WORDINGS)):
        found.append(index.having(objects=worded["subject"].unique())["subject"])
    return union(*found)


def _around(index: StatementIndex, resources: pa.Array) -> Statements:
    """All that decides what the resources are: their statements, their wordings, the rules."""
    own = index.having([LOCAL, *resources.to_pylist()], predicates=_SCHEMA)
    worded = _with(index.having(_links(own)["object"].unique()), _WORDINGS)
    return pa.concat_tables([own, worded, _links(index.having(objects=resources))])


def _outline(lookup: Lookup, resources: pa.Array, before: Thesaurus) -> Outline:
    """The touched resources as they are now, and their neighbours as they were."""
    broader = lookup.relation(SKOS + "broader", SKOS + "narrower")
    retired = among(retired_in(lookup), resources)
    concepts = apart_from(among(concepts_in(lookup, broader), resources), retired)
    named = union(lookup.subjects, _links(lookup.statements)["object"])
    neighbours = among(before.uris, apart_from(named, resources))
    return Outline(union(concepts, neighbours).sort(), strings([]), retired, broader)


def _with(statements: Statements, predicates: Sequence[str]) -> Statements:
    return statements.filter(pc.is_in(statements["predicate"], strings(predicates)))


def _links(statements: Statements) -> Statements:
    one_way = pc.is_in(statements["predicate"], strings(_ONE_WAY))
    linking = pc.is_in(statements["predicate"], strings(LINKING))
    is_link = pc.or_(pc.equal(statements["datatype"], string("")), linking)
    return statements.filter(pc.and_not(is_link, one_way))
