"""Faults against the integrity conditions, in a whole thesaurus. S27 is a structural check.

The conditions are in `model.integrity`. Here the statements are narrowed to the few suspects.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import among, union
from skoscope.model.integrity import (
    COLLECTION,
    CONCEPT,
    INEXACT_MATCHES,
    SCHEME,
    PlainLabel,
    clashing_classes,
    contradicted_matches,
    labels_in_several_roles,
    rival_preferred_labels,
)
from skoscope.model.vocabulary import SKOS
from skoscope.model.wording import listed
from skoscope.service.checks import fixes
from skoscope.service.checks.components import groups
from skoscope.service.checks.statements import Flaw, Flaws, Survey, having, literal, rows


def scheme_clashes(survey: Survey) -> Flaws:
    return _class_clashes(survey, SCHEME, survey.schemes)


def collection_clashes(survey: Survey) -> Flaws:
    return _class_clashes(survey, COLLECTION, survey.collections)


def label_clashes(survey: Survey) -> Flaws:
    # Of two roles, at least one is not altLabel, and most labels are.
    texts = survey.lookup.literals(SKOS + "prefLabel", SKOS + "hiddenLabel")["object"].unique()
    suspects = _repeated(having(survey.labels, "object", texts), "subject", "object", "language")
    for label, roles in labels_in_several_roles(suspects):
        uri, named = label.resource, listed([f"skos:{role}" for role in reversed(roles)])
        text, fix = (
            literal(label.text, label.tag),
            fixes.remove_roles(uri, label.text, label.tag, roles),
        )
        yield Flaw([uri], f"{survey.name(uri)} has {text} as {named}.", detail=text, fix=fix)


def several_preferred_labels(survey: Survey) -> Flaws:
    preferred = survey.labels.filter(pc.equal(survey.labels["predicate"], SKOS + "prefLabel"))
    for uri, tag, texts in rival_preferred_labels(_repeated(preferred, "subject", "language")):
        labels = listed([literal(text, tag) for text in texts])
        fix = next((fixes.keep_preferred(uri, text, tag) for text in texts if text.strip()), None)
        message = f"{survey.name(uri)} has the preferred labels {labels}."
        yield Flaw([uri], message, detail=" ".join([tag, *texts]), fix=fix)


def mapping_clashes(survey: Survey) -> Flaws:
    if not len(exact := survey.stated("exactMatch")):
        return
    matched = union(*exact.columns)
    chains = {uri: number for number, group in enumerate(groups(exact)) for uri in group}
    for relation in INEXACT_MATCHES:
        links = having(having(survey.links(relation), "subject", matched), "object", matched)
        if relation == "relatedMatch":  # it is there in both directions
            links = links.filter(pc.less_equal(*links.columns))
        for pair in contradicted_matches(rows(links), chains):
            one, other = pair if survey.has_link(pair[0], relation, pair[1]) else pair[::-1]
            ways = (one, other), (other, one)
            direct = any(survey.has_link(a, "exactMatch", b) for a, b in ways)
            yield Flaw(
                pair,
                f"{survey.name(pair[0])} has the skos:{relation} {survey.name(pair[1])}, which is "
                "also its exact match, directly or through other exact matches.",
                detail=relation,
                fix=fixes.keep_exact_match(one, other, direct),
            )


def _class_clashes(survey: Survey, own: str, resources: pa.Array) -> Flaws:
    """For each resource of a class, the first other class that it must not be in."""
    classes: dict[str, set[str]] = {}
    for name, members in (SCHEME, survey.schemes), (CONCEPT, survey.involved):
        for uri in among(resources, members).to_pylist():
            classes.setdefault(uri, {own}).add(name)
    for uri, names in classes.items():
        for _, other in clashing_classes(names)[:1]:
            also = ", and by its type or its relations" if other == CONCEPT else " and"
            yield Flaw([uri], f"{survey.name(uri)} is {own}{also} also {other}.")


def _repeated(labels: pa.Table, *keys: str) -> Iterator[PlainLabel]:
    """The labels that agree with another in these columns."""
    numbered = labels.select(keys).append_column("row", [np.arange(len(labels))])
    alike = numbered.group_by(keys, use_threads=False).aggregate([("row", "list")])["row_list"]
    places = pc.list_flatten(alike.filter(pc.greater(pc.list_value_length(alike), 1)))
    columns = "subject", "predicate", "object", "language", "datatype"
    for uri, role, text, tag, datatype in rows(labels.take(places), *columns):
        yield PlainLabel(uri, role.removeprefix(SKOS), text, tag, datatype)
