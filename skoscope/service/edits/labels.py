"""Edits to what is written of a concept: labels, notations and the indexer's rules."""

import re
import uuid
from collections.abc import Collection

from skoscope.errors import InputError, LimitError, NotFoundError
from skoscope.loaders.skos.labels import LABELS, TITLES
from skoscope.model import edits
from skoscope.model.language_tags import covers, language_code
from skoscope.model.limits import MAX_LABEL_LENGTH
from skoscope.model.statements import Statement
from skoscope.model.texts import tidy
from skoscope.model.vocabulary import LOCAL, RDF, SKOS, SKOSXL, XSD
from skoscope.model.wording import listed
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import LITERAL_FORM, Draft, Label
from skoscope.service.edits.new_uris import namespace_of

_ROLES = {kind.name.lower(): role for kind, role in LABELS.items()}


def add_label(draft: Draft, edit: edits.AddLabel) -> None:
    role = _ROLES[one_of(edit.kind, _ROLES, "kind of label")]
    concept, text = draft.subject(edit.concept), wording(edit.text)
    put_label(draft, concept, role, text, tag_for(draft, edit.language), edit.allow_duplicate)


def remove_label(draft: Draft, edit: edits.RemoveLabel) -> None:
    concept = draft.subject(edit.concept)
    labels = draft.labels(concept)
    if edit.kind is not None:
        role = _ROLES[one_of(edit.kind, _ROLES, "kind of label")]
        labels = [label for label in labels if label.role == role]
    if not (found := matching(labels, edit.text, edit.language)):
        has = listed([f'"{label.text}"@{label.tag}'.rstrip("@") for label in labels], 10) or "none"
        raise NotFoundError(f'{draft.called(concept)} has no label "{edit.text}". It has {has}.')
    found = [label for label in found if label.tag.lower() == edit.language] or found
    drop(draft, *(label.statement for label in found))


def rename(draft: Draft, edit: edits.Rename) -> None:
    concept, text = draft.subject(edit.concept), wording(edit.text)
    tag, labels = tag_for(draft, edit.language), draft.labels(concept)
    if any(label[:3] == ("prefLabel", text, edit.language) for label in labels):
        tag = edit.language or ""  # not the tag that is usual for the language
    labels = [label for label in labels if label.tag.lower() == tag.lower()]
    former = [label for label in labels if label.role == "prefLabel" and label.text != text]
    others = [label for label in labels if label.role != "prefLabel"]
    for label in others:
        if label.text == text:
            _recast(draft, label, "prefLabel")
    put_label(draft, concept, "prefLabel", text, tag, edit.allow_duplicate)
    for label in former:
        if not any(other.text == label.text for other in others):
            _recast(draft, label, "altLabel")
    drop(draft, *(label.statement for label in former if label.statement in draft.about(concept)))


def _recast(draft: Draft, label: Label, role: str) -> None:
    """Give a label another role. In SKOS-XL it stays the same resource."""
    concept, _, target, datatype, _ = label.statement
    draft.remove(label.statement)
    if not datatype:
        draft.add((concept, draft.conventions.predicate(f"xl:{role}"), target, "", ""))
    elif role == "prefLabel" and not draft.conventions.count("xl:prefLabel"):
        put_label(draft, concept, role, label.text, label.tag)  # it may have to be a title
    else:
        draft.add(literal(concept, draft.conventions.predicate(role), label.text, label.tag))


def put_label(
    draft: Draft, concept: str, role: str, text: str, tag: str, allow_duplicate: bool = False
) -> None:
    """Plainly, in SKOS-XL, in both ways or as a title, as the others are."""
    conventions, labels = draft.conventions, draft.labels(concept)
    ways, predicate = conventions.usual("prefLabel", "xl:prefLabel"), conventions.predicate(role)
    if role == "prefLabel":
        if concept not in draft.containers:
            draft.names[text] = concept
        if allow_duplicate:
            draft.repeatable.add((concept, text_key(text)))
        titles = [label.statement[1] for label in labels if label.statement[1] in TITLES]
        if not conventions.count("prefLabel") and not conventions.count("xl:prefLabel"):
            titles += [title for title in TITLES if conventions.uses[title]]
        if titles:
            ways, predicate = ["prefLabel"], titles[0]
    if any(label[:3] == (role, text, tag) for label in labels):
        return
    if "prefLabel" in ways:
        draft.add(literal(concept, predicate, text, tag))
    if "xl:prefLabel" in ways:
        mark = uuid.uuid5(uuid.NAMESPACE_URL, f"{concept} {text}").hex[:12]
        resource = f"{namespace_of(concept)}xl_{tag}_{mark}"
        draft.add(
            (concept, conventions.predicate(f"xl:{role}"), resource, "", ""),
            literal(resource, LITERAL_FORM, text, tag),
            (resource, TYPE, SKOSXL + "Label", "", ""),
        )


def matching(labels: list[Label], text: str, language: str | None) -> list[Label]:
    """The labels with this text or, if there are none, with it in another letter case."""
    spoken = [label for label in labels if speaks(label.tag, language)]
    exact = [label for label in spoken if tidy(label.text) == tidy(text)]
    return exact or [label for label in spoken if text_key(label.text) == text_key(text)]


def drop(draft: Draft, *statements: Statement) -> None:
    """Remove statements, with the label resources, notes and blank nodes that only they use."""
    draft.remove(*statements)
    waiting = [statement[2] for statement in statements if not statement[3]]
    for resource in waiting:
        if draft.node(resource) is not None or resource in draft.conventions.schemes:
            continue
        about = draft.about(resource)
        part = resource.startswith("_:") or draft.said(resource, LITERAL_FORM, RDF + "value")
        holds = draft.said(resource, SKOS + "member", SKOS + "memberList")
        if part and not holds and all(statement[0] == resource for statement in about):
            draft.remove(*about)
            waiting += [statement[2] for statement in about if not statement[3]]


def add_notation(draft: Draft, edit: edits.AddNotation) -> None:
    concept, conventions = draft.subject(edit.concept), draft.conventions
    draft.add(
        (
            concept,
            conventions.predicate("notation"),
            wording(edit.text),
            conventions.notation_type,
            "",
        )
    )


def remove_notation(draft: Draft, edit: edits.RemoveNotation) -> None:
    concept = draft.subject(edit.concept)
    notations = draft.said(concept, *draft.conventions.families["notation"])
    found = [notation for notation in notations if tidy(notation[2]) == tidy(edit.text)]
    draft.remove(*present(draft, concept, found, f'notation "{edit.text}"'))


def rule(draft: Draft, edit: edits.Block | edits.Hint | edits.Exclude) -> None:
    """Rules belong to revisions, stay out of exports and outlast releases."""
    concept, kind = draft.subject(edit.concept), edit.verb()
    text, language = "true", None
    if not isinstance(edit, edits.Exclude):
        text, language = wording(edit.text), edit.language
    tag = language_code(valid_tag(language or ""))
    same = [s for s in draft.said(concept, LOCAL + kind) if text_key(s[2]) == text_key(text)]
    if edit.lift:
        found = [statement for statement in same if speaks(statement[4], language)]
        draft.remove(*present(draft, concept, found, f"such {kind} rule"))
    elif not any(statement[4] == tag for statement in same):
        draft.add(literal(concept, LOCAL + kind, text.lower() if kind == "block" else text, tag))


def present(draft: Draft, concept: str, found: list[Statement], what: str) -> list[Statement]:
    if not found:
        raise NotFoundError(f"{draft.called(concept)} has no {what}. See what it has with: show")
    return found


def one_of(given: str, choices: Collection[str], what: str) -> str:
    if given not in choices:
        raise InputError(f'"{given}" is not a {what}. Choose {listed([*choices], 20, "or")}.')
    return given


def literal(subject: str, predicate: str, text: str, tag: str) -> Statement:
    return subject, predicate, text, RDF + "langString" if tag else XSD + "string", tag


def wording(text: str) -> str:
    if len(text) > MAX_LABEL_LENGTH:
        raise LimitError(f"The limit is {MAX_LABEL_LENGTH:,} characters. Make it a note instead.")
    return checked(tidy(text))


def tag_for(draft: Draft, language: str | None) -> str:
    main = next(iter(draft.revision.thesaurus.languages), "")
    return draft.conventions.tag(main if language is None else valid_tag(language))


def valid_tag(language: str) -> str:
    tag = language.lower().replace("_", "-")
    if tag and not re.fullmatch("[a-z]{2,3}(-[a-z0-9]{2,8})*", tag):
        raise InputError(f'"{language}" is not a language tag. Give one such as en or de-CH.')
    return tag


def checked(text: str) -> str:
    if not text.strip():
        raise InputError("The text is empty. Give one.")
    if re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", text):
        raise InputError("The text has a control character, which RDF/XML cannot hold. Remove it.")
    return text.strip()


def speaks(tag: str, language: str | None) -> bool:
    return language is None or covers(valid_tag(language), tag)


def text_key(text: str) -> str:
    return tidy(text).casefold()
