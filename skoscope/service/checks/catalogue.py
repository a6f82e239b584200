"""Every check, with its names, severity and remedy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from skoscope.errors import InputError, NotFoundError
from skoscope.model.checks import Severity
from skoscope.model.wording import listed
from skoscope.service.checks import integrity, labels, links, structure
from skoscope.service.checks.statements import Flaws


@dataclass(frozen=True)
class Check:
    name: str
    aliases: tuple[str, ...]
    """Its number in the SKOS Reference, and its id in qSKOS."""
    severity: Severity
    find: Callable[[structure.GraphSurvey], Flaws]
    remedy: str

    @property
    def structural(self) -> bool:
        """Whether it is asked of a graph."""
        return self.find.__module__ == structure.__name__

    def answers_to(self, name: str) -> bool:
        return name.lower() in (self.name, self.severity, *map(str.lower, self.aliases))


CHECKS = (
    Check(
        "scheme-clashes",
        ("S9",),
        Severity.ERROR,
        integrity.scheme_clashes,
        "Give the scheme and the concept a URI each. Tie concepts to a scheme with "
        "skos:inScheme or skos:topConceptOf.",
    ),
    Check(
        "label-clashes",
        ("S13", "dlv"),
        Severity.ERROR,
        integrity.label_clashes,
        "Keep the label in one role and remove the others.",
    ),
    Check(
        "several-preferred-labels",
        ("S14", "ipl"),
        Severity.ERROR,
        integrity.several_preferred_labels,
        "Keep one preferred label for each language tag. Make the others skos:altLabel.",
    ),
    Check(
        "relation-clashes",
        ("S27", "rc"),
        Severity.ERROR,
        structure.relation_clashes,
        "Remove the associative link, or else the hierarchical one if that is wrong.",
    ),
    Check(
        "collection-clashes",
        ("S37",),
        Severity.ERROR,
        integrity.collection_clashes,
        "Link to the collection's members instead, or make it a concept with narrower ones.",
    ),
    Check(
        "mapping-clashes",
        ("S46", "mc"),
        Severity.ERROR,
        integrity.mapping_clashes,
        "Keep one mapping, or weaken an exact match in the chain to skos:closeMatch.",
    ),
    Check(
        "cycles",
        ("chr",),
        Severity.WARNING,
        structure.cycles,
        "Remove the link that points the wrong way, or make it skos:related.",
    ),
    Check(
        "reflexive-relations",
        ("rrc",),
        Severity.WARNING,
        links.reflexive_relations,
        "Remove the link, or correct its target.",
    ),
    Check(
        "orphans",
        ("oc",),
        Severity.WARNING,
        structure.orphans,
        "Give the concept a broader or a related one.",
    ),
    Check(
        "clusters",
        ("dcc",),
        Severity.WARNING,
        structure.clusters,
        "Link the group to the rest, unless it is meant to stand apart.",
    ),
    Check(
        "tops-with-parents",
        ("tchbc",),
        Severity.WARNING,
        structure.tops_with_parents,
        "Remove the broader link, or take the concept off the top concepts.",
    ),
    Check(
        "omitted-top-concepts",
        ("otc",),
        Severity.WARNING,
        links.omitted_top_concepts,
        "Name the scheme's entry points with skos:hasTopConcept.",
    ),
    Check(
        "solely-transitive-links",
        ("strc",),
        Severity.WARNING,
        structure.solely_transitive_links,
        "State the link with skos:broader. The transitive properties are for inferences.",
    ),
    Check(
        "misused-mappings",
        ("mri",),
        Severity.WARNING,
        links.misused_mappings,
        "Within a scheme, use skos:broader or skos:related. Otherwise state each concept's "
        "skos:inScheme.",
    ),
    Check(
        "missing-labels",
        ("ml",),
        Severity.WARNING,
        labels.missing_labels,
        "Add a skos:prefLabel, or correct the link if the resource should not exist.",
    ),
    Check(
        "empty-labels",
        ("el",),
        Severity.WARNING,
        labels.empty_labels,
        "Fill in the label or remove it.",
    ),
    Check(
        "unprintable-characters",
        ("ucil",),
        Severity.WARNING,
        labels.unprintable_characters,
        "Remove the character, or retype the label.",
    ),
    Check(
        "overlapping-labels",
        ("ol",),
        Severity.WARNING,
        labels.overlapping_labels,
        "Tell the concepts apart with a qualifier in brackets, or merge them.",
    ),
    Check(
        "language-tags",
        ("oilt",),
        Severity.WARNING,
        labels.language_tags,
        "Give each text a BCP 47 language tag, such as en or pt-BR.",
    ),
    Check(
        "no-common-language",
        ("ncl",),
        Severity.WARNING,
        labels.no_common_language,
        "Label every concept in one language at least.",
    ),
    Check(
        "ambiguous-notations",
        ("anr",),
        Severity.WARNING,
        links.ambiguous_notations,
        "Give each concept one notation of its own, or each system of notations a datatype.",
    ),
    Check(
        "undefined-terms",
        ("usr",),
        Severity.WARNING,
        links.undefined_terms,
        "Correct the spelling, or use a term from another namespace.",
    ),
    Check(
        "redundant-links",
        ("hr",),
        Severity.INFO,
        structure.redundant_links,
        "Remove the direct link, unless the concept should be listed in both places.",
    ),
    Check(
        "valueless-associations",
        ("var",),
        Severity.INFO,
        structure.valueless_associations,
        "Remove the link if it says no more than the hierarchy does.",
    ),
    Check(
        "unidirectional-relations",
        ("urc",),
        Severity.INFO,
        links.unidirectional_relations,
        "State the inverse too, for programs that do not infer it.",
    ),
    Check(
        "incomplete-languages",
        ("ilc",),
        Severity.INFO,
        labels.incomplete_languages,
        "Translate the concept's label.",
    ),
    Check(
        "undocumented-concepts",
        ("uc",),
        Severity.INFO,
        labels.undocumented_concepts,
        "Add a skos:definition or skos:scopeNote.",
    ),
    Check(
        "missing-out-links",
        ("mol",),
        Severity.INFO,
        links.missing_out_links,
        "Map the concept to another vocabulary.",
    ),
    Check(
        "non-http-uris",
        ("huv",),
        Severity.INFO,
        links.non_http_uris,
        "Use an HTTP URI, so that the resource can be looked up.",
    ),
)


def chosen(only: str | Sequence[str] = (), skip: str | Sequence[str] = ()) -> list[Check]:
    """The checks named by their names, aliases or severities. Commas may separate several."""
    wanted, unwanted = _named(only) or CHECKS, _named(skip)
    if checks := [check for check in wanted if check not in unwanted]:
        return checks
    raise InputError("That leaves no check to run. Skip fewer.")


def _named(given: str | Sequence[str]) -> list[Check]:
    names = (given if isinstance(given, str) else ",".join(given)).replace(",", " ").split()
    for name in names:
        if not any(check.answers_to(name) for check in CHECKS):
            known = [*(check.name for check in CHECKS), *Severity]
            near = get_close_matches(name, known) or known
            raise NotFoundError(f'No check is named "{name}". Try {listed(near, len(near), "or")}.')
    return [check for check in CHECKS if any(map(check.answers_to, names))]
