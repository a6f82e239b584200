"""The structural checks: asked in Cypher, of a graph that is built when the first one needs it."""

from contextlib import ExitStack
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.cypher.scratch import Scratch, Stated, open_scratch
from skoscope.loaders.lookup import apart_from, is_in, strings
from skoscope.model.settings import Neo4jSettings
from skoscope.model.statements import Statements
from skoscope.model.wording import counted
from skoscope.service.checks import fixes
from skoscope.service.checks.statements import INVERSES, Flaw, Flaws, Survey, unique


class GraphSurvey(Survey):
    def __init__(
        self,
        statements: Statements,
        neo4j: Neo4jSettings | None,
        stack: ExitStack,
        language: str | None = None,
    ):
        """The graph lasts until the stack is closed."""
        super().__init__(statements, language)
        self.neo4j = neo4j
        self._stack = stack

    @cached_property
    def graph(self) -> Scratch:
        """`broaderTransitive` gives a parent only to a concept that has no other."""
        broader, transitive = self.links("broader"), self.links("broaderTransitive")
        placed = is_in(transitive["subject"], broader["subject"])
        matches = self.links("broadMatch")
        up = pa.concat_tables([broader, transitive, matches])
        stated = Stated(
            concepts=self.concepts,
            tops=self.tops["subject"].unique(),
            up=unique(up) if len(up) > len(broader) else up,
            parents=pa.concat_tables([broader, transitive.filter(pc.invert(placed))]),
            matches=matches,
            beside=self.links("related", "relatedMatch"),
        )
        return open_scratch(stated, self.neo4j, self._stack)


def relation_clashes(survey: GraphSurvey) -> Flaws:
    if not len(survey.stated("related", "relatedMatch")):
        return
    for below, above in survey.graph.rows("relation_clashes"):
        yield Flaw(
            [below, above],
            f"{survey.name(below)} is related to {survey.name(above)}, which is also above it.",
            fix=_unlinking(survey, below, "related", above),
        )


def _unlinking(survey: Survey, one: str, name: str, other: str) -> fixes.Fix | None:
    """The graph's link may also be a mapping, or a transitive link. Those are left alone."""
    stated = survey.has_link(one, name, other) or survey.has_link(other, INVERSES[name], one)
    return fixes.remove_link(one, name, other) if stated else None


def cycles(survey: GraphSurvey) -> Flaws:
    for members in survey.graph.groups("cycle_links"):
        yield Flaw(members, f"{survey.names(members)} are above one another.")


def redundant_links(survey: GraphSurvey) -> Flaws:
    for below, above, via in survey.graph.rows("redundant_links"):
        yield Flaw(
            [below, above],
            f"{survey.name(below)} is directly under {survey.name(above)}, "
            f"and also by way of {survey.name(via)}.",
            fix=_unlinking(survey, below, "broader", above),
        )


def valueless_associations(survey: GraphSurvey) -> Flaws:
    reasons = {
        (one, other): f"both {place} {survey.name(shared)}"
        for query, place in (("related_parents", "above"), ("related_siblings", "under"))
        for one, other, shared in survey.graph.rows(query)
    }
    for pair, reason in reasons.items():
        fix = _unlinking(survey, pair[0], "related", pair[1])
        yield Flaw(pair, f"{survey.names(pair)} are related, and {reason}.", fix=fix)


def solely_transitive_links(survey: GraphSurvey) -> Flaws:
    """Asked of a second graph, in which only `broader` leads upwards."""
    if not len(claimed := survey.links("broaderTransitive")):
        return
    broader, none = survey.links("broader"), strings([])
    stated = Stated(none, none, broader, broader[:0], broader[:0], beside=claimed)
    with ExitStack() as stack:
        pairs = open_scratch(stated, survey.neo4j, stack).rows("unreached")
    for below, above in pairs:
        yield Flaw(
            [below, above],
            f"{survey.name(below)} is transitively under {survey.name(above)}, "
            "but no chain of skos:broader leads there.",
            fix=fixes.add_parent(below, above),
        )


def tops_with_parents(survey: GraphSurvey) -> Flaws:
    for top, parents in survey.graph.rows("tops_with_parents"):
        above = sorted(parents)
        yield Flaw(
            [top, *above],
            f"{survey.name(top)} is a top concept, but under {survey.names(above)}.",
            fix=fixes.unmark_top(top),
        )


def orphans(survey: GraphSurvey) -> Flaws:
    alone = apart_from(survey.concepts, survey.graph.linked("concept_links"))
    return survey.each(alone, "has no broader, narrower or related concept")


def clusters(survey: GraphSurvey) -> Flaws:
    for members in survey.graph.groups("concept_links", skipped=1):
        yield Flaw(
            members,
            f"{counted(len(members), 'concept')} have no link to the largest part of the "
            f"thesaurus: {survey.names(members)}.",
        )
