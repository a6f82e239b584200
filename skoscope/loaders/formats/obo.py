"""OBO flat files, versions 1.0 to 1.4."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from skoscope.errors import InputError
from skoscope.loaders.files import open_text
from skoscope.loaders.formats.builder import (
    ALTERNATIVE,
    BROADER,
    DEFINITION,
    HIDDEN,
    NOTATION,
    PREFERRED,
    REPLACED_BY,
    Builder,
    as_uri,
)
from skoscope.model.progress import Progress
from skoscope.model.reading import ReadingLog
from skoscope.model.source import Source
from skoscope.model.vocabulary import SKOS

OBO, IN_OWL = "http://purl.obolibrary.org/obo/", "http://www.geneontology.org/formats/oboInOwl#"

_TEXTS = {"name": PREFERRED, "comment": SKOS + "note"}
_LINKS = {"is_a": BROADER, "replaced_by": REPLACED_BY, "consider": IN_OWL + "consider"}
_KEPT = {"xref": IN_OWL + "hasDbXref", "xref_analog": IN_OWL + "hasDbXref"}
_KEPT["namespace"] = IN_OWL + "hasOBONamespace"
_SCOPES = {
    scope.upper(): f"{IN_OWL}has{scope}Synonym" for scope in ("Exact", "Narrow", "Broad", "Related")
}
_LABELS = {"EXACT": ALTERNATIVE, "NARROW": HIDDEN}
"""A text with a broader or merely related synonym need not be about the term."""

_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*(\w*)')
_TRAILER = re.compile(r"\s(?:!(?:\s.*)?|\{[^{}=]*+=[^{}]*+\}\s*+(?:!.*)?)$")
_ESCAPE, _ESCAPED = re.compile(r"\\(.)"), {"n": "\n", "t": "\t", "W": " "}

_Clause = tuple[int, str, str]
"""The line, the tag and the value."""


class _Uris(dict[str, str]):
    """By id, as the OBO Foundry forms them."""

    def __init__(self, header: list[_Clause]) -> None:
        declared = [value.split() for _, tag, value in header if tag == "idspace"]
        self.spaces = {
            words[0]: uri for words in declared if words[1:] if (uri := as_uri(words[1]))
        }
        named = (value.removesuffix(".obo") for _, tag, value in header if tag == "ontology")
        self._own = f"{OBO}{quote(next(named, 'ontology'))}#"

    def __missing__(self, key: str) -> str:
        space, colon, local = key.partition(":")
        start = self.spaces.get(space) or f"{OBO}{quote(space)}_" if colon else self._own
        local = local if colon else key
        self[key] = start + local if local.isdecimal() else as_uri(key) or start + quote(local)
        return self[key]


def read_obo(path: Path, progress: Progress) -> Source:
    skos, stanzas = Builder(progress), _stanzas(path)
    uris = _Uris(next(stanzas)[2])
    log = ReadingLog(path.name, "OBO")
    terms: set[str] = set()
    merged: list[tuple[str, str]] = []
    for line, kind, clauses in stanzas:
        if kind != "[Term]":
            name = next((_word(value) for _, tag, value in clauses if tag == "id"), "")
            log.leave_out("stanza", f"of the kind {kind}", name)
            continue
        ids = [_word(value) for _, tag, value in clauses if tag == "id"]
        if len(ids) != 1:
            raise InputError(f"{path}, line {line}: this term has {len(ids)} ids. Give it one.")
        terms.add(ids[0])
        skos.concept(uri := uris[ids[0]])
        skos.text(uri, NOTATION, ids[0])
        merged += [(_word(value), uri) for _, tag, value in clauses if tag == "alt_id"]
        _add_clauses(skos, path, uri, clauses, uris)
    if not terms:
        raise InputError(f"{path} has no [Term] stanza. Check that it is an OBO file.")
    for old, uri in merged:
        if old not in terms:
            skos.deprecate(uris[old])
        if uris[old] != uri:
            skos.link(uris[old], REPLACED_BY, uri)
    source = skos.source({"obo": OBO, "oboInOwl": IN_OWL, **uris.spaces})
    return replace(source, readings=(log.reading(),))


def _stanzas(path: Path) -> Iterator[tuple[int, str, list[_Clause]]]:
    """The header comes first."""
    start, kind = 1, ""
    clauses: list[_Clause] = []
    with open_text(path) as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or line[0] == "!":
                continue
            if line[0] == "[":
                yield start, kind, clauses
                start, kind, clauses = number, _word(line), []
                continue
            tag, colon, value = line.partition(":")
            if not colon or (not value and tag == "id"):
                raise InputError(
                    f'{path}, line {number}: this is not of the form "tag: value". '
                    "Correct the file; it must be OBO."
                )
            clauses.append((number, tag.rstrip(), value.lstrip()))
    yield start, kind, clauses


def _add_clauses(skos: Builder, path: Path, uri: str, clauses: list[_Clause], uris: _Uris) -> None:
    for line, tag, value in clauses:
        if not value:
            continue
        if tag in _LINKS:
            skos.link(uri, _LINKS[tag], uris[_word(value)])
        elif tag in _TEXTS:
            plain = _TRAILER.sub("", value) if "!" in value or "{" in value else value
            skos.text(uri, _TEXTS[tag], _unescaped(plain.rstrip()), "en")
        elif tag in _KEPT:
            skos.text(uri, _KEPT[tag], _word(value))
        elif tag == "def" or tag.endswith("synonym"):
            if not (quoted := _QUOTED.match(value)):
                raise InputError(f"{path}, line {line}: put the text of {tag} between two quotes.")
            text = _unescaped(quoted[1])
            if tag == "def":
                skos.text(uri, DEFINITION, text, "en")
                continue
            scope = quoted[2] if tag == "synonym" else tag.partition("_")[0].upper()
            skos.text(uri, _SCOPES.get(scope) or _SCOPES["RELATED"], text, "en")
            if scope in _LABELS:
                skos.text(uri, _LABELS[scope], text, "en")
        elif tag == "relationship" and len(words := value.split()) > 1:
            skos.link(uri, uris[words[0]], uris[_word(words[1])])
        elif tag == "is_obsolete" and _word(value).lower() == "true":
            skos.deprecate(uri)


def _word(value: str) -> str:
    """The id with which a value starts."""
    return _unescaped(value.split(None, 1)[0].partition("!")[0]) if value else ""


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text)
