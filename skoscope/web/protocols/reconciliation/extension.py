"""Data extension: columns of what the thesaurus says about reconciled cells."""

from typing import Annotated

from pydantic import BaseModel, Field

from skoscope.errors import InputError, LimitError
from skoscope.model.thesaurus import MAPPINGS, language_code
from skoscope.model.vocabulary import SKOS
from skoscope.model.wording import listed
from skoscope.service.lookup.concept_details import ConceptDetails
from skoscope.web.inputs.parameters import Text
from skoscope.web.protocols.reconciliation.entities import ANY_CONCEPT, Endpoint, Json

MAX_IDS = 10_000
MAX_CELLS = 500_000

PROPERTIES = {
    "prefLabel": "Preferred label",
    "altLabel": "Alternative label",
    "hiddenLabel": "Hidden label",
    "notation": "Notation",
    "broader": "Broader concept",
    "narrower": "Narrower concept",
    "related": "Related concept",
    "definition": "Definition",
    "scopeNote": "Scope note",
    **{name: f"{name.removesuffix('Match').capitalize()} match" for name in MAPPINGS},
    "uri": "URI",
    "isReplacedBy": "Replacement",
}
_LABELS = {"prefLabel": "preferred", "altLabel": "alternative", "hiddenLabel": "hidden"}
_LINKS = {name: name for name in ("broader", "narrower", "related")} | {
    "isReplacedBy": "replacements"
}

SETTINGS = [
    {
        "name": "language",
        "label": "Language",
        "type": "text",
        "default": "",
        "help_text": "Of labels and notes: a code such as de, or * for all languages.",
    }
]


class Settings(BaseModel):
    language: Text = ""


class Wanted(BaseModel):
    id: Text
    settings: Settings | None = None

    @property
    def name(self) -> str:
        return self.id.removeprefix(SKOS)


class Extending(BaseModel):
    ids: Annotated[list[str], Field(max_length=MAX_IDS)]
    properties: Annotated[list[Wanted], Field(max_length=50)]


def extended(endpoint: Endpoint, query: str) -> Json:
    asked = Extending.model_validate_json(query)
    meta = [_column(wanted) for wanted in asked.properties]
    rows, cells = {}, 0
    for id in dict.fromkeys(asked.ids):
        concept = endpoint.details(id)
        rows[id] = {
            w.id: _values(endpoint, concept, w) if concept else [] for w in asked.properties
        }
        if (cells := cells + sum(map(len, rows[id].values()))) > MAX_CELLS:
            raise LimitError(f"The answer has over {MAX_CELLS:,} values. Ask for fewer ids.")
    return {"meta": meta, "rows": rows}


def _column(wanted: Wanted) -> Json:
    if wanted.name not in PROPERTIES:
        choices = listed([*PROPERTIES], len(PROPERTIES), "or")
        raise InputError(f'No property is named "{wanted.id}". Choose {choices}.')
    column = {"id": wanted.id, "name": PROPERTIES[wanted.name]}
    return {**column, "type": ANY_CONCEPT} if wanted.name in _LINKS else column


def _values(endpoint: Endpoint, concept: ConceptDetails, wanted: Wanted) -> list[Json]:
    if wanted.name in _LINKS:
        return [endpoint.reference(other) for other in getattr(concept, _LINKS[wanted.name])]
    language = (wanted.settings and wanted.settings.language.strip()) or endpoint.shown_language
    return [{"str": text} for text in texts_of(concept, wanted.name, language)]


def texts_of(concept: ConceptDetails, name: str, language: str) -> list[str]:
    if name in ("uri", "notation"):
        return [concept.uri] if name == "uri" else [*concept.notations]
    if name in MAPPINGS:
        return [mapping.uri for mapping in concept.mappings if mapping.relation == name]
    return [
        each.text
        for each in (*concept.labels, *concept.notes)
        if each.kind == _LABELS.get(name, name)
        and (language == "*" or language_code(each.language) in ("", language_code(language)))
    ]
