"""IRIs, language tags and blank nodes in the one form in which they are recorded."""

import re
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import strings, union
from skoscope.model.blank_nodes import with_stable_blank_nodes
from skoscope.model.source import Source
from skoscope.model.statements import Statements, distinct
from skoscope.model.wording import counted, listed

RELATIVE_BASE = "https://relative.invalid/"
"""Relative IRIs are resolved against this, so that no local path gets into a URI."""

_NOT_IN_IRIS = r'[\x00-\x20<>"{}|^`\\]|%(?:[^0-9A-Fa-f]|.[^0-9A-Fa-f]|.?$)'
_TO_ENCODE = re.compile(r'[\x00-\x20<>"{}|^`\\]|%(?![0-9A-Fa-f]{2})')
_ABSOLUTE = "^(_|[A-Za-z][A-Za-z0-9+.-]*):"
_PREFIX = re.compile(r"([^\W\d_]([\w.-]*[\w-])?)?")
_TAG = re.compile("([a-z]{1,8}(-[a-z0-9]{1,8})*)?")


def source_of(statements: Statements, prefixes: dict[str, str], origin: str) -> Source:
    """What an RDF parser gave, made fit to record and to export."""
    statements, warnings = _with_valid_iris(_with_conventional_tags(statements, origin), origin)
    usable = {
        name: iri
        for name, iri in prefixes.items()
        if _PREFIX.fullmatch(name) and re.match(_ABSOLUTE, iri) and not _TO_ENCODE.search(iri)
    }
    return Source(with_stable_blank_nodes(distinct(statements)), usable, tuple(warnings))


def conventional_tag(tag: str) -> str:
    """
    >>> [conventional_tag(tag) for tag in ("EN", "en_gb", "zh-hant-tw", "de-x-at")]
    ['en', 'en-GB', 'zh-Hant-TW', 'de-x-at']
    """
    parts = tag.strip().lower().replace("_", "-").split("-")
    for position, part in enumerate(parts):
        if len(part) == 1:  # extensions and private parts follow
            break
        if position and part.isalpha():
            parts[position] = {2: part.upper(), 4: part.title()}.get(len(part), part)
    return "-".join(parts)


def _with_conventional_tags(statements: Statements, origin: str) -> Statements:
    given = statements["language"].unique()
    tags = strings([conventional_tag(tag) for tag in given.to_pylist()])
    if invalid := [tag for tag in tags.to_pylist() if not _TAG.fullmatch(tag.lower())]:
        raise InputError(
            f'{origin} has the language tag "{invalid[0]}". Write tags such as en or en-GB.'
        )
    if tags == given:
        return statements
    languages = tags.take(pc.index_in(statements["language"], given))
    return statements.drop_columns("language").append_column("language", languages)


def _with_valid_iris(statements: Statements, origin: str) -> tuple[Statements, list[str]]:
    """Resolve what is relative, and percent-encode what an IRI may not hold, such as a space."""
    resource = pc.equal(statements["datatype"], "")
    iris = union(
        statements["subject"],
        statements["predicate"],
        statements["object"].filter(resource),
        statements["datatype"].filter(pc.invert(resource)),
    )
    unresolved = iris.filter(pc.invert(pc.match_substring_regex(iris, _ABSOLUTE))).to_pylist()
    names = {iri: RELATIVE_BASE + iri for iri in unresolved}
    warnings = []
    if relative := len(names) + pc.sum(pc.starts_with(iris, RELATIVE_BASE), min_count=0).as_py():
        warnings.append(
            f"{origin} has {counted(relative, 'relative IRI')} and no base. "
            f"They were resolved against {RELATIVE_BASE}"
        )
    if invalid := sorted(iris.filter(pc.match_substring_regex(iris, _NOT_IN_IRIS)).to_pylist()):
        for iri in invalid:
            names[iri] = _TO_ENCODE.sub(lambda found: quote(found[0]), names.get(iri, iri))
        warnings.append(
            f"{origin} has {counted(len(invalid), 'IRI')} with a space or another forbidden "
            f"character, now percent-encoded: {listed([names[iri] for iri in invalid], most=3)}"
        )
    return _renamed(statements, names) if names else statements, warnings


def _renamed(statements: Statements, names: dict[str, str]) -> Statements:
    old, new = pa.array(names), pa.array(names.values())
    resource = pc.equal(statements["datatype"], "")
    for position, name in enumerate(["subject", "predicate", "object", "datatype"]):
        renamed = pc.coalesce(new.take(pc.index_in(statements[name], old)), statements[name])
        if name == "object":
            renamed = pc.if_else(resource, renamed, statements[name])
        elif name == "datatype":
            renamed = pc.if_else(resource, "", renamed)
        statements = statements.set_column(position, name, renamed)
    return statements
