"""Checks of single statements: relations, schemes, notations and URIs."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import apart_from, strings, union
from skoscope.loaders.skos.labels import NOTES
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import RDF, SKOS
from skoscope.model.wording import counted, listed
from skoscope.service.checks import fixes
from skoscope.service.checks.entailment import LABELS
from skoscope.service.checks.statements import (
    INVERSES,
    RELATIONS,
    Flaw,
    Flaws,
    Survey,
    flaw_table,
    grouped,
    having,
    rows,
    skos,
    term,
    unique,
)

_DEFINED = skos(
    "",  # the vocabulary itself
    *("Concept", "ConceptScheme", "Collection", "OrderedCollection", "member", "memberList"),
    *("inScheme", "hasTopConcept", "topConceptOf", "notation"),
    *("semanticRelation", "mappingRelation", *RELATIONS, *MAPPINGS, *LABELS, *NOTES),
)
_MOST_TOPS = 1000  # more are no entry points


def reflexive_relations(survey: Survey) -> Flaws:
    for relation in *RELATIONS, *MAPPINGS:
        links = survey.stated(relation)
        loops = links["subject"].filter(pc.equal(*links.columns)).unique()
        for uri in loops.to_pylist():
            message = f"{survey.name(uri)} is its own skos:{relation}."
            yield Flaw([uri], message, detail=relation, fix=fixes.remove_link(uri, relation, uri))


def unidirectional_relations(survey: Survey) -> Flaws:
    ours = union(survey.local, survey.schemes)
    for relation, inverse in (INVERSES | {b: a for a, b in INVERSES.items()}).items():
        links = having(having(survey.stated(relation), "object", ours), "subject", ours)
        if len(back := survey.turned(inverse)):
            links = links.join(back, back.column_names, join_type="left anti")
        if len(links):
            one, other = (end.combine_chunks() for end in unique(links).columns)
            message = survey.named(one), f" has the skos:{relation} ", survey.named(other)
            yield flaw_table(
                [one, other], *message, f", with no skos:{inverse} back.", detail=relation
            )


def misused_mappings(survey: Survey) -> Flaws:
    schemes = None
    for relation in MAPPINGS:
        links = having(unique(survey.stated(relation)), "object", survey.local)
        for one, other in rows(having(links, "subject", survey.local)):
            schemes = _schemes(survey) if schemes is None else schemes
            if one != other and _sharing_a_scheme([one, other], schemes):
                yield Flaw(
                    [one, other],
                    f"{survey.name(one)} has the skos:{relation} {survey.name(other)}, "
                    "but they are not in different schemes.",
                    detail=relation,
                )


def ambiguous_notations(survey: Survey) -> Flaws:
    notations = having(survey.lookup.literals(SKOS + "notation"), "subject", survey.concepts)
    shared = list(grouped(notations, ["object", "datatype"], "subject", least=2))
    schemes = _schemes(survey) if shared else {}
    for text, datatype, uris in shared:
        if rivals := _sharing_a_scheme(uris, schemes):
            yield Flaw(
                rivals,
                f'{survey.names(rivals)} share the notation "{text}".',
                detail=f"{text} {datatype}",
            )
    for uri, _, texts in grouped(notations, ["subject", "datatype"], "object", least=2):
        yield Flaw(
            [uri],
            f"{survey.name(uri)} has the notations {listed(texts)}.",
            minor=True,
            detail=" ".join(texts),
        )


def omitted_top_concepts(survey: Survey) -> Flaws:
    topless = apart_from(survey.schemes, survey.tops["object"].unique())
    if not len(topless):
        return
    roots = survey.concepts_without(survey.links("broader")["subject"])
    placed = dict(grouped(having(survey.memberships, "subject", roots), ["object"], "subject"))
    alone = len(survey.schemes) == 1 and not len(survey.memberships)
    for scheme in topless.to_pylist():
        tops = roots.sort().to_pylist() if alone else placed.get(scheme, [])
        yield Flaw(
            [scheme],
            f"{survey.name(scheme)} is a concept scheme with no top concept.",
            fix=fixes.mark_tops(scheme, tops) if len(tops) <= _MOST_TOPS else None,
        )


def missing_out_links(survey: Survey) -> Flaws:
    predicates = [iri for iri in survey.lookup.predicates if iri != RDF + "type"]
    links = survey.lookup.links(*predicates, inverse=skos(*MAPPINGS))
    targets = apart_from(links["object"].unique(), survey.concepts)
    hosts = _hosts(targets)
    abroad = apart_from(hosts.unique(), union(_hosts(survey.concepts), strings([""])))
    linked = having(links, "object", targets.filter(pc.is_in(hosts, abroad)))["subject"]
    return survey.each(survey.concepts_without(linked), "links to nothing on another host")


def undefined_terms(survey: Survey) -> Flaws:
    statements = survey.lookup.statements
    for place in "subject", "predicate", "object":
        used = statements[place].filter(pc.starts_with(statements[place], SKOS)).unique()
        if not len(undefined := apart_from(used, strings(_DEFINED))):
            continue
        uses = having(statements, place, undefined)
        if place == "object":
            uses = having(uses, "datatype", strings([""]))
        found = pa.table({"term": uses[place], "user": uses["subject"]})
        for iri, users in grouped(found, ["term"], "user"):
            yield Flaw(
                users,
                f"SKOS does not define {term(iri)}, the {place} in statements about "
                f"{counted(len(users), 'resource')}: {survey.names(users)}.",
                detail=f"{iri} {place}",
            )


def non_http_uris(survey: Survey) -> Flaws:
    ours = union(survey.concepts, survey.schemes, survey.collections)
    named = ours.filter(pc.invert(pc.match_substring_regex(ours, "(?i)^(https?|_):")))
    return survey.each(named, "has a URI that is not HTTP or HTTPS")


def _hosts(uris: pa.Array) -> pa.Array:
    found = pc.extract_regex(uris, "^(?i:https?)://(?P<host>[^/#?]*)")
    return pc.utf8_lower(pc.struct_field(found, "host").fill_null(""))


def _schemes(survey: Survey) -> dict[str, list[str]]:
    return dict(grouped(survey.memberships, ["subject"], "object"))


def _sharing_a_scheme(uris: list[str], schemes: dict[str, list[str]]) -> list[str]:
    """Those that are in a scheme with another. One that names no scheme may be in any."""
    if any(uri not in schemes for uri in uris):
        return uris
    members = Counter(scheme for uri in uris for scheme in schemes[uri])
    return [uri for uri in uris if any(members[scheme] > 1 for scheme in schemes[uri])]
