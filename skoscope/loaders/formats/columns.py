"""What the headings of a thesaurus table say of its columns."""

import re
import unicodedata
from typing import NamedTuple

from skoscope.loaders.formats.languages import TAGS
from skoscope.loaders.tables import column_key
from skoscope.model.thesaurus import MAPPINGS

_NAMES = {
    "uri": "iri, concept uri, concept iri, term uri, term iri, newscode uri",
    "id": "identifier, term id, concept id, key, no, nr, number, term no., concept no., nummer, "
    "kennung, identifiant, identificador, identificativo, tunnus, unique id",
    "notation": "code, class number, classification, term code, schlüssel, código, codice, kod, "
    "kode, koodi, notación, notazione, notatie, newscode qcode flat",
    "prefLabel": "preferred label, preferred term, preferred name, label, term, name, concept, "
    "descriptor, heading, subject, subject heading, keyword, topic, title, pt, caption, "
    "benennung, vorzugsbenennung, begriff, bezeichnung, deskriptor, schlagwort, titel, terme, "
    "terme préféré, libellé, intitulé, descripteur, nom, término, término preferido, nombre, "
    "etiqueta, termine, termine preferito, descrittore, nome, termo, voorkeursterm, naam, "
    "trefwoord, termi, asiasana, nimi, namn, navn, nazwa, název",
    "altLabel": "alternative label, alternate label, alternative term, alternative name, alt, "
    "synonym, synonyme, uf, use for, used for, non preferred term, entry term, variant, alias, bf, "
    "benutzt für, nichtdeskriptor, alternative benennung, ep, employé pour, usado por, sinónimo, "
    "usato per, sinonimi, synoniem, gebruikt voor, niet-voorkeursterm, synonyymi, synonim, "
    "används för, brukt for, termin odrzucony, синонимы",
    "hiddenLabel": "hidden term, misspelling",
    "broader": "parent, bt, broader term, broader concept, parent term, parent concept, "
    "parent category, oberbegriff, übergeordnet, "
    "übergeordneter begriff, ob, tg, terme générique, générique, "
    "término genérico, término general, término superior, padre, termine generico, "
    "termine più ampio, termo genérico, termo geral, bredere term, yläkäsite, överordnad term",
    "narrower": "child, children, nt, narrower term, narrower concept, unterbegriff, ub, ts, "
    "terme spécifique, termes spécifiques, término específico, términos específicos, "
    "termine specifico, termo específico, engere term, nauwere term, alakäsite, underordnad term",
    "related": "rt, related term, related concept, see also, verwandter begriff, "
    "verwandte begriffe, vb, siehe auch, ta, terme associé, termes associés, voir aussi, "
    "término relacionado, términos relacionados, termine correlato, termo relacionado, "
    "verwante term, zie ook, se även, se også",
    "use": "see, use instead, benutze, bs, siehe, em, employer, voir, úsese, véase, usa, gebruik",
    "definition": "description, def, beschreibung, definición, descripción, definizione, "
    "descrizione, definição, descrição, definitie, omschrijving, beschrijving, määritelmä",
    "scopeNote": "sn, scope, explanatory note, erläuterung, note d'application, nota de alcance, "
    "nota d'ambito, toelichting",
    "note": "comment, remark, anmerkung, bemerkung, hinweis, remarque, nota, opmerking",
    "example": "beispiel, exemple, ejemplo, esempio",
    "historyNote": "hn",
    "editorialNote": "",
    "changeNote": "",
    **{name: f"{name}es" for name in MAPPINGS},
    "deprecated": "obsolete, veraltet, obsoleto",
    "retired": "retired date, obsoletion reason, obsolete and set reason history note",
    "status": "statut, estado, stato",
    "replacedBy": "is replaced by, replacement, ersetzt durch, remplacé par",
    "depth": "level, lvl, hierarchy level, ebene, stufe, tiefe, niveau, nivel, livello, taso",
    "path": "full path, pfad, chemin",
    "language": "lang, language code, pref label language code, def language code, "
    "definition language code, preferred label language code, sprache, langue, idioma, lingua",
    "type": "typ, tipo",
}
_OF_LINKS = "id", "ids", "uri", "uris", "iri", "iris", "code", "label", "name", "notation"
_LEVEL = re.compile(
    r"(?:level|lvl|l|tier|ebene|stufe|niveau|nivel|livello|category|kategorie|taso)(\d+)"
    r"(?:term|name|label|title|description|id|code|newscode)?"
)
_CATEGORY = re.compile(
    r"(?:main|top|haupt|ober)?((?:sub|unter|sous|sotto)*)[ck]ategor(?:y|ie|ia)|topterm"
)
_SUFFIXED = re.compile(r"(.+?)([\s_.:@(\[-]+)([^\W\d_]{2,12})(-[A-Za-z\d-]+)?[)\]]?")
_PARAMETERS = re.compile(r"\^\^[\w:]+|\(\w+=.*\)")
_SEPARATOR = re.compile(r'separator="(.+?)"')
_SPANISH_TAGS = {"TE": "narrower", "TR": "related", "UP": "altLabel", "NA": "scopeNote"}
"""Headings that mean this only beside TG. Elsewhere, TR is Turkish."""
_INVERSE = {"broader": "narrower", "narrower": "broader", "related": "related"}


class Column(NamedTuple):
    position: int
    role: str
    """One of `ROLES`; empty if the column is not used."""
    language: str = ""
    level: int = 0
    field: str = ""
    """The heading without its language."""
    separator: str = ""
    """Between values, where the table declares one."""
    coded: bool = False
    """A level that holds codes, not labels."""


def _key(name: str) -> str:
    return column_key(unicodedata.normalize("NFKD", name).translate(_NO_ACCENTS))


_NO_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_ROLES = {
    _key(name) + ending: role
    for role, names in _NAMES.items()
    for name in [role, *filter(None, names.split(", "))]
    for ending in (
        "",
        "s",
        *(("e", "en") if len(name) > 6 else ()),
        *(_OF_LINKS if role in (*_INVERSE, *MAPPINGS) else ()),
    )
}
ROLES = (*_NAMES, "nestedCode", "level", "category")


def columns_of(header: list[str]) -> list[Column]:
    tags = _SPANISH_TAGS if "TG" in header else {}
    return [_column(position, tags.get(name, name[:100])) for position, name in enumerate(header)]


def hinted_role(name: str) -> str:
    """What the first or last word of a longer heading suggests.

    >>> hinted_role("2022 NAICS US Title"), hinted_role("Parent sector")
    ('prefLabel', 'broader')
    """
    words = [_ROLES.get(_key(word), "") for word in re.findall(r"[^\W_]+", name[:100])] or [""]
    return "broader" if words[0] == "broader" else words[-1]


def _column(position: int, name: str) -> Column:
    """
    >>> _column(0, "skos:altLabel@en-GB")[1:3], _column(0, "Synonym 2 (German)")[1:3]
    (('altLabel', 'en-GB'), ('altLabel', 'de'))
    >>> _column(0, '^skos:broader(separator=",")').role, _column(0, "Deutsch")[1:3]
    ('narrower', ('prefLabel', 'de'))
    """
    bare = re.sub(r"^\^?(skos|skosxl|dc|dct|dcterms|owl|rdfs?):", "", _PARAMETERS.sub("", name))
    column = _with_language(position, bare.strip(" *"))
    if name.startswith("^"):
        column = column._replace(role=_INVERSE.get(column.role, ""))
    separator = _SEPARATOR.search(name)
    return column._replace(separator=separator[1]) if separator else column


def _with_language(position: int, name: str) -> Column:
    column = _named(position, name)
    if column.role == "id" and not re.search("[@_(]", name):  # "Term no" is not Norwegian
        return column
    if language := TAGS.get(name.lower()):
        return Column(position, "prefLabel", language)
    if not (found := _SUFFIXED.fullmatch(name)):
        return column
    start, mark, code, region = found.groups("")
    tagged = "@" in mark or start + mark == "label_"  # Skoscope's and Annif's, with any tag
    if language := code if tagged else TAGS.get(code.lower(), ""):
        return _named(position, start)._replace(language=language + region)
    if not column.role and (language := TAGS.get(start.lower(), "")):
        return _named(position, code)._replace(language=language)
    return column


def _named(position: int, name: str) -> Column:
    key = _key(name)
    if level := _LEVEL.fullmatch(key):
        return Column(position, "level", level=int(level[1]), field=key)
    if category := _CATEGORY.fullmatch(key):
        below = len(re.findall("sub|unter|sous|sotto", category[1] or ""))
        return Column(position, "category", level=below, field=key)
    return Column(position, _ROLES.get(key.rstrip("0123456789"), ""), field=key)
