"""Edits to concept schemes, and to a concept's place in them."""

from skoscope.errors import InputError
from skoscope.loaders.skos import settings
from skoscope.model import edits
from skoscope.model.vocabulary import LOCAL, SKOS
from skoscope.model.wording import counted
from skoscope.service.edits.containers import (
    SCHEME,
    all_of,
    container_subject,
    create_container,
    find_container,
    relabel,
)
from skoscope.service.edits.dangling_references import erase
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import present
from skoscope.service.edits.new_uris import container_uri
from skoscope.service.edits.relations import keep_as_concepts, link


def create_scheme(draft: Draft, edit: edits.CreateScheme) -> None:
    uri = container_uri(draft, edit.label, edit.uri, [])
    create_container(draft, SCHEME, uri, [SKOS + "ConceptScheme"], edit.label, edit.language)


def rename_scheme(draft: Draft, edit: edits.RenameScheme) -> None:
    relabel(draft, container_subject(draft, edit.scheme, SCHEME), edit.text, edit.language)


def delete_scheme(draft: Draft, edit: edits.DeleteScheme) -> None:
    scheme = container_subject(draft, edit.scheme, SCHEME)
    if draft.node(scheme) is not None or scheme == _scheme_in_use(draft):
        raise InputError(f"{draft.called(scheme)} is a part of the hierarchy, so it has to stay.")
    if members := members_of_scheme(draft, scheme):
        raise InputError(
            f"{draft.called(scheme)} has {counted(len(members), 'concept')}. "
            "Take them out first, with remove-from-scheme."
        )
    erase(draft, scheme)
    draft.erased.add(scheme)


def members_of_scheme(draft: Draft, scheme: str) -> set[str]:
    """Its concepts that are not deprecated, also those that are outside the scheme in use."""
    members = {*draft.links(scheme, "inScheme", True), *draft.links(scheme, "topConceptOf", True)}
    others = {*draft.revision.names.deprecated, *draft.gone, *all_of(draft, "collection"), scheme}
    return members - others


def schemes_of(draft: Draft, concept: str) -> list[str]:
    return sorted({*draft.links(concept, "inScheme"), *draft.links(concept, "topConceptOf")})


def add_to_scheme(draft: Draft, edit: edits.AddToScheme) -> None:
    concept, scheme = draft.subject(edit.concept), find_container(draft, edit.scheme, SCHEME)
    conventions = draft.conventions
    if (in_use := _scheme_in_use(draft)) and not schemes_of(draft, concept):
        link(draft, concept, "inScheme", in_use)
    link(draft, concept, "inScheme", scheme)
    names_tops = conventions.count("topConceptOf") or conventions.count("hasTopConcept")
    if names_tops and not draft.neighbours(concept, "broader"):
        link(draft, concept, "topConceptOf", scheme)


def remove_from_scheme(draft: Draft, edit: edits.RemoveFromScheme) -> None:
    concept, scheme = draft.subject(edit.concept), find_container(draft, edit.scheme, SCHEME)
    if scheme == _scheme_in_use(draft):
        raise InputError(
            f"This thesaurus is the scheme {draft.called(scheme)} of its file, so "
            f"{draft.called(concept)} would vanish from it. Deprecate the concept instead."
        )
    ways = "inScheme", "topConceptOf"
    found = [s for way in ways for s in draft.links(concept, way).get(scheme, [])]
    draft.remove(*present(draft, concept, found, f"place in {draft.called(scheme)}"))
    keep_as_concepts(draft, concept)


def mark_top(draft: Draft, edit: edits.MarkTop) -> None:
    concept = draft.subject(edit.concept)
    named = [find_container(draft, edit.scheme, SCHEME)] if edit.scheme else []
    if edit.lift:
        tops = draft.links(concept, "topConceptOf")
        lifted = [scheme for scheme in named or tops if scheme in tops]
        draft.remove(*present(draft, concept, [s for t in lifted for s in tops[t]], "top place"))
        for scheme in lifted if draft.conventions.count("inScheme") else ():
            link(draft, concept, "inScheme", scheme)
        keep_as_concepts(draft, concept)
        return
    if not (schemes := named or schemes_of(draft, concept) or draft.conventions.schemes[:1]):
        raise InputError("The thesaurus has no concept scheme. Make one with create-scheme.")
    for scheme in schemes:
        link(draft, concept, "topConceptOf", scheme)
        if draft.conventions.count("inScheme"):
            link(draft, concept, "inScheme", scheme)


def _scheme_in_use(draft: Draft) -> str | None:
    """The one that was chosen when the file was loaded."""
    chosen = (s[2] for s in draft.said(LOCAL, settings.SCHEME))
    return next((scheme for scheme in chosen if scheme != settings.ALL_SCHEMES), None)
