"""Edits to what is said of a scheme or a collection: title, licence, publisher and so on."""

import re
from datetime import date
from typing import Literal, NamedTuple

from skoscope.errors import InputError, NotFoundError
from skoscope.model import edits
from skoscope.model.messages import with_options
from skoscope.model.statements import Statement
from skoscope.model.texts import tidy
from skoscope.model.vocabulary import DCT, OWL, RDF, RDFS, SKOS, XSD
from skoscope.model.wording import listed
from skoscope.service.edits.containers import COLLECTION, DC, SCHEME, container_subject, relabel
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import checked, drop, literal, one_of, speaks, tag_for
from skoscope.service.edits.new_uris import valid_uri

_FOAF = "http://xmlns.com/foaf/0.1/"
_NAMING = _FOAF + "name", RDFS + "label", SKOS + "prefLabel", RDF + "value"


class _Field(NamedTuple):
    form: Literal["prose", "name", "code", "date"]
    """Prose has a language. A name may be a URI, and a code is plain text."""
    predicates: tuple[str, ...]
    """The standard one first."""


def _dublin_core(name: str, *others: str) -> tuple[str, ...]:
    return DCT + name, DC + name, *others


FIELDS = {
    "label": _Field("prose", ()),
    "title": _Field("prose", _dublin_core("title")),
    "description": _Field("prose", _dublin_core("description", RDFS + "comment")),
    "note": _Field("prose", (SKOS + "scopeNote", SKOS + "definition", SKOS + "note")),
    "notation": _Field("code", (SKOS + "notation",)),
    "licence": _Field("name", (DCT + "license", "http://creativecommons.org/ns#license")),
    **{
        name: _Field("name", _dublin_core(name))
        for name in ("rights", "publisher", "creator", "contributor", "subject", "source")
    },
    "language": _Field("name", _dublin_core("language")),
    "homepage": _Field("name", (_FOAF + "homepage",)),
    "version": _Field("code", (OWL + "versionInfo",)),
    **{name: _Field("date", (DCT + name,)) for name in ("created", "issued", "modified")},
}


class Value(NamedTuple):
    text: str
    tag: str
    statement: Statement


def values_of(draft: Draft, resource: str, field: str) -> list[Value]:
    if field == "label":
        labels = [label for label in draft.labels(resource) if label.role == "prefLabel"]
        return [Value(label.text, label.tag, label.statement) for label in labels]
    statements = draft.said(resource, *FIELDS[field].predicates)
    return [Value(_text(draft, s), s[4], s) for s in statements]


def _text(draft: Draft, statement: Statement) -> str:
    """A blank node, such as a publisher with its address, stands for its name."""
    nameless = not statement[3] and statement[2].startswith("_:")
    names = draft.said(statement[2], *_NAMING) if nameless else []
    return (names[0] if names else statement)[2].strip()


def add_metadata(draft: Draft, edit: edits.AddMetadata) -> None:
    resource, field = _subject(draft, edit)
    if field == "label":
        raise InputError("There is one label in each language. Write it with set-metadata.")
    draft.add(_statement(draft, resource, field, edit.text, edit.language))


def set_metadata(draft: Draft, edit: edits.SetMetadata) -> None:
    resource, field = _subject(draft, edit)
    language = edit.language
    if edit.old_text is not None:
        old = _named(draft, resource, field, language, edit.old_text)
        language = old[0].tag if language is None else language
    else:
        old = _replaced(draft, values_of(draft, resource, field), FIELDS[field], language)
        if field != "label" and len({value.text for value in old}) > 1:
            raise InputError(
                f"{draft.called(resource)} has more than one {field}: {_quoted(old)}. "
                + with_options("Name the one to change with {old_text}, or use add-metadata.")
            )
        language = old[0].tag if old and language is None else language
    if field == "label":
        relabel(draft, resource, edit.text, language)
        return
    stale = [value for value in old if value.text != checked(edit.text)]
    if stale or not old:
        new = _statement(draft, resource, field, edit.text, language)
        drop(draft, *(value.statement for value in stale))
        draft.add(*[(resource, value.statement[1], *new[2:]) for value in stale] or [new])


def remove_metadata(draft: Draft, edit: edits.RemoveMetadata) -> None:
    resource, field = _subject(draft, edit)
    found = _named(draft, resource, field, edit.language, edit.text)
    drop(draft, *(value.statement for value in found))


def _replaced(
    draft: Draft, values: list[Value], field: _Field, language: str | None
) -> list[Value]:
    """Without a language: those in the main one, else those without a tag, else any name."""
    own = [value for value in values if value.tag.lower() == tag_for(draft, language).lower()]
    if language is not None and field.form in ("prose", "name"):
        return own
    untagged = [value for value in values if not value.tag]
    return (own or untagged) if field.form == "prose" else (own + untagged or values)


def _subject(
    draft: Draft, edit: edits.AddMetadata | edits.SetMetadata | edits.RemoveMetadata
) -> tuple[str, str]:
    field = one_of(edit.field.replace("license", "licence"), FIELDS, "metadata field")
    return container_subject(draft, edit.resource, SCHEME, COLLECTION), field


def _named(
    draft: Draft, resource: str, field: str, language: str | None, text: str | None
) -> list[Value]:
    values = [value for value in values_of(draft, resource, field) if speaks(value.tag, language)]
    if found := [value for value in values if text is None or tidy(value.text) == tidy(text)]:
        return found
    has = _quoted(values) or "none"
    raise NotFoundError(f"{draft.called(resource)} has no such {field}. It has {has}.")


def _quoted(values: list[Value]) -> str:
    return listed([f'"{tidy(value.text)[:60]}"' for value in values], 5)


def _statement(
    draft: Draft, resource: str, field: str, text: str, language: str | None
) -> Statement:
    """With the property that the resource has for the field, or else the file."""
    (form, predicates), text = FIELDS[field], checked(text)
    used = [p for p in predicates if draft.said(resource, p)]
    used += [p for p in predicates if p.startswith((DCT, DC)) and draft.conventions.uses[p]]
    predicate = (used or predicates)[0]
    if form == "date":
        return resource, predicate, text, _date_type(text), ""
    if field == "notation":
        return resource, predicate, text, draft.conventions.notation_type, ""
    if field == "homepage" or (form == "name" and re.fullmatch(r"(https?|urn|mailto):\S+", text)):
        return resource, predicate, valid_uri(text), "", ""
    tagged = form == "prose" or (form == "name" and language)
    return literal(resource, predicate, text, tag_for(draft, language) if tagged else "")


def _date_type(text: str) -> str:
    if re.fullmatch("[0-9]{4}", text):
        return XSD + "gYear"
    try:
        if date.fromisoformat(text).isoformat() == text:
            return XSD + "date"
    except ValueError:
        pass
    raise InputError(f'"{text}" is not a date. Write it as 2024-12-31, or give only the year.')
