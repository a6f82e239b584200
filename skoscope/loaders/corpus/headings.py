"""What the heading of a corpus's column says, in the main European languages."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from skoscope.loaders.tables import column_key


class Kind(IntEnum):
    """The kinds of text stand in the order in which they are joined."""

    TITLE = 0
    SUMMARY = 1
    BODY = 2
    ID = 3
    SUBJECTS = 4
    OTHER = 5
    """Known to be neither text nor subjects, however it looks."""
    UNKNOWN = 6


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


ID = _names(
    "document_id doc_id id pmid record_id identifier ppn key record_number accession_number "
    "identifiant identificador identificativo kennung tunniste"
)
TITLE = _names(
    "title article_title document_title dc.title titel titre título titulo titolo tittel tytuł "
    "otsikko nimeke název headline haupttitel überschrift schlagzeile titular rubrik τίτλος"
)
SUMMARY = _names(
    "abstract abstract_note description.abstract summary description zusammenfassung "
    "kurzfassung beschreibung résumé resume resumen descripción riassunto sommario descrizione "
    "resumo descrição samenvatting beschrijving sammanfattning sammendrag beskrivning "
    "tiivistelmä kuvaus streszczenie abstrakt opis περίληψη"
)
BODY = _names(
    "text full_text article_text body_text body content contents story volltext inhalt texte "
    "texte_intégral contenu texto texto_completo contenido testo tekst teksti treść κείμενο"
)
SUBJECTS = _names(
    "subject_uris subject_uri subjects subject subject_headings subject_terms descriptors "
    "descriptor concepts concept mesh mesh_terms mesh_headings uris labels index_terms "
    "index_keywords keywords keyword author_keywords tags schlagwörter schlagworte schlagwort "
    "deskriptoren stichwörter stichworte sujets sujet descripteurs mots_clés mots_clefs materias "
    "materia descriptores palabras_clave soggetti soggetto parole_chiave assuntos assunto "
    "palavras_chave trefwoorden onderwerpen ämnesord nyckelord emneord asiasanat avainsanat "
    "słowa_kluczowe hasła_przedmiotowe klíčová_slova λέξεις_κλειδιά"
)
TEXT_KINDS = Kind.TITLE, Kind.SUMMARY, Kind.BODY

_KNOWN = {
    column_key(name): (kind, rank)
    for kind, names in zip(Kind, (TITLE, SUMMARY, BODY, ID, SUBJECTS), strict=False)
    for rank, name in reversed(list(enumerate(names)))
}
_KEYWORDS = re.compile(r"\b(?:key ?words?|subjects?|descriptors?|tags|mesh)\b|schlagw|deskriptor")
_ABOUT_KEYWORDS = re.compile(r"\b(?:count|number|n|scores?|scheme|source|type|language)\b")
_OTHER = re.compile(
    r"\b(?:authors?|authorships|creators?|contributors?|editors?|affiliations?|address(?:es)?"
    r"|institutions?|publishers?|journal|source|venue|conference|series|references?|citations?"
    r"|bibliography|funding|funders?|sponsorship|acknowledge?ments?|rights|copyright|licen[cs]e"
    r"|provenance|relation|url|link|doi|isbn|issn|file|filename|path|date|year|language|lang"
    r"|type|format|status|country|city|collection|autor(?:en|es|e|i)?|auteurs?|verfasser"
    r"|herausgeber|verlag|zeitschrift|quelle|jahr|sprache|typ|land|éditeur|revue|année|langue"
    r"|pays|editorial|revista|fuente|año|idioma|país|tipo|editore|anno|lingua|uitgever|jaar|taal"
    r"|tekijä|kieli|författare|språk)\b"
)
_TEXT_OF = re.compile(r"(?!.*(?:fund|rights|licen|acknow|referen|citat)).* (?:text|content|body)$")
"""As in "Source text"."""
_LANGUAGES = (
    "ar bg ca cs cy da de el en es et eu fi fr ga gl hr hu it ja ko lt lv nb nl nn pl pt ro ru "
    "sk sl sr sv tr uk zh eng ger deu fre fra spa ita por dut nld swe fin english german french "
    "spanish italian dutch deutsch englisch français anglais"
).replace(" ", "|")
_LANGUAGE = re.compile(
    rf"\s*\[(?:[a-z]{{2,3}}(?:[_-]\w+)?|\*)?\]$|@[a-z]{{2,3}}(?:-\w+)?$"
    rf"|[\s._:-]+\(?(?:{_LANGUAGES})(?:[_-][a-z]{{2}})?\)?$|\((?:{_LANGUAGES})\)$",
    re.IGNORECASE,
)
_SCHEMA = re.compile(r"^(?:dc|dct|dcterms)[.:_]", re.IGNORECASE)
_MARC_FIELDS = {"245$a": "title", "520$a": "abstract", "650$a": "subjects"}
"""As library systems and MarcEdit head the columns of a report."""


class Heading(NamedTuple):
    field: str
    """The same for columns that differ only in a language, or for subjects in a number."""
    kind: Kind
    rank: int = 0
    """Among the names of its kind. The lowest is preferred."""


@lru_cache(4096)
def heading(name: str) -> Heading:
    """
    >>> heading("dc.title[en_US]") == heading("Title (de)") == heading("title")
    True
    >>> heading("Subject 2").kind.name, heading("Source title").kind.name
    ('SUBJECTS', 'OTHER')
    """
    bare = _SCHEMA.sub("", _LANGUAGE.sub("", name) or name)
    bare = _MARC_FIELDS.get(bare.replace(" ", ""), bare)
    key = column_key(bare)
    if key in _KNOWN:
        return Heading(key, *_KNOWN[key])
    if (numbered := key.rstrip("0123456789")) in _KNOWN and _KNOWN[numbered][0] == Kind.SUBJECTS:
        return Heading(numbered, *_KNOWN[numbered])
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", bare).casefold()
    if _KEYWORDS.search(words) and not _ABOUT_KEYWORDS.search(words):
        return Heading(key, Kind.SUBJECTS, len(SUBJECTS))
    is_other = _OTHER.search(words) and not _TEXT_OF.match(words)
    return Heading(key, Kind.OTHER if is_other else Kind.UNKNOWN)


def is_known(name: str) -> bool:
    """Whether it is a name for text or subjects, and does not merely have such a word in it."""
    found = heading(name) if len(name) < 100 else None
    return found is not None and found.field in _KNOWN and found.kind != Kind.ID
