"""The integrity conditions that need no graph. S27 is among the structural checks."""

import pyarrow.compute as pc

from skoscope.loaders.lookup import among, apart_from
from skoscope.model.vocabulary import SKOS
from skoscope.model.wording import listed
from skoscope.service.checks.components import components
from skoscope.service.checks.statements import (
    Flaw,
    Flaws,
    Survey,
    grouped,
    having,
    literal,
    rows,
    term,
)

_ALSO_A_CONCEPT = "and by its type or its relations also a concept"


def scheme_clashes(survey: Survey) -> Flaws:
    both = among(survey.schemes, survey.involved)
    return survey.each(both, f"is a concept scheme, {_ALSO_A_CONCEPT}")


def collection_clashes(survey: Survey) -> Flaws:
    schemes = among(survey.collections, survey.schemes)
    yield from survey.each(schemes, "is a collection and also a concept scheme")
    concepts = apart_from(among(survey.collections, survey.involved), schemes)
    yield from survey.each(concepts, f"is a collection, {_ALSO_A_CONCEPT}")


def label_clashes(survey: Survey) -> Flaws:
    keys = ["subject", "object", "language", "datatype"]
    # Of two roles, at least one is not altLabel, and most labels are.
    texts = survey.lookup.literals(SKOS + "prefLabel", SKOS + "hiddenLabel")["object"].unique()
    suspects = having(survey.labels, "object", texts)
    for uri, text, tag, _, kinds in grouped(suspects, keys, "predicate", least=2):
        roles = listed([term(kind) for kind in reversed(kinds)])
        yield Flaw([uri], f"{survey.name(uri)} has {literal(text, tag)} as {roles}.")


def several_preferred_labels(survey: Survey) -> Flaws:
    preferred = survey.labels.filter(pc.equal(survey.labels["predicate"], SKOS + "prefLabel"))
    for uri, tag, texts in grouped(preferred, ["subject", "language"], "object", least=2):
        labels = listed([literal(text, tag) for text in texts])
        yield Flaw([uri], f"{survey.name(uri)} has the preferred labels {labels}.")


def mapping_clashes(survey: Survey) -> Flaws:
    """`exactMatch` is symmetric and transitive, so it holds throughout a chain of them."""
    uris, chain = components(survey.stated("exactMatch"))
    for relation in "broadMatch", "relatedMatch":
        links = having(having(survey.links(relation), "subject", uris), "object", uris)
        if relation == "relatedMatch":  # it is there in both directions
            links = links.filter(pc.less_equal(*links.columns))
        one, other = (chain[pc.index_in(ends, uris).to_numpy()] for ends in links.columns)
        for pair in rows(links.filter(one == other)):
            yield Flaw(
                pair,
                f"{survey.name(pair[0])} has the skos:{relation} {survey.name(pair[1])}, which is "
                "also its exact match, directly or through other exact matches.",
            )
