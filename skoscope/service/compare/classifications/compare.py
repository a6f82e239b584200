"""Comparing two classifications, networks or thesauri."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from skoscope.errors import InputError
from skoscope.loaders.files import extension
from skoscope.loaders.mappings import read_mappings
from skoscope.loaders.tables import TABLE_EXTENSIONS
from skoscope.loaders.word_lists import read_entries, read_word_pairs
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Indexes
from skoscope.model.comparison import Comparison
from skoscope.model.mappings import equivalent_pairs
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.compare.classifications import term_alignment
from skoscope.service.compare.classifications.deviations import Deviations
from skoscope.service.compare.classifications.query_terms import terms_in_queries, terms_named
from skoscope.service.compare.classifications.sides import Side, Source, require_classes, side_named
from skoscope.service.output_files import require_apart, require_writable, write_tables, writing
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.file_or_name import revision_named

Entries = Location | Sequence[str] | None
"""A file with one entry a line, or the entries themselves."""

_ALIGNMENTS = ("uri", "mappings", "label")


def compare(
    session: Session,
    first: Source,
    second: Source,
    *,
    classes: str = "siblings",
    align: str | None = None,
    mappings: Location | None = None,
    translations: Location | None = None,
    terms: Entries = None,
    queries: Entries = None,
    language: str | None = None,
    limit: int = 20,
    report: Location | None = None,
    out: Location | None = None,
) -> Comparison:
    """How alike two sides are, and the `limit` terms whose neighbours differ most.

    A side is a file of classes or pairs, a stored clustering, or a thesaurus: a file, `NAME` or
    `NAME@REVISION`, whose `classes` are "siblings", "synonyms", "branches" or "linked".
    Concepts `align` by "uri", "mappings" or "label". `translations` is a bilingual word list or
    thesaurus. `terms` and `queries` restrict the comparison to what users search for.
    `report` is an HTML file to write, and `out` a table of all terms.
    """
    require_classes(classes)
    _require_one_alignment(align, mappings, translations)
    require_at_least(1, "limit", limit)
    files = [
        x for x in (first, second, mappings, translations, terms, queries) if _is_file(session, x)
    ]
    for file, extensions in (report, (".html", ".htm")), (out, (".csv", ".parquet")):
        if file is not None:
            require_writable(file, *extensions)
            require_apart(file, *map(str, files))
    one, other = (side_named(session, source, classes, language) for source in (first, second))
    session.progress("Comparing", 0, None)
    partners = _aligned(session, one, other, align, mappings, translations)
    deviations = Deviations(one, other, partners)
    unknown = _restrict(session, deviations, terms, queries)
    result = deviations.comparison(limit)
    warnings = [*result.warnings, *_hints(one, other, partners, unknown)]
    result = replace(result, unknown=unknown, warnings=warnings)
    if out is not None:
        write_tables([result.table], out)
    if report is not None:
        from skoscope.charts.comparison import comparison_report

        with writing(report) as path:
            path.write_text(comparison_report(result, deviations.map()), encoding="utf-8")
    return result


def _is_file(session: Session, argument: object) -> bool:
    return bool((file := session.file(argument)) and file.is_file())


def _require_one_alignment(
    align: str | None, mappings: Location | None, translations: Location | None
) -> None:
    if align not in (None, *_ALIGNMENTS):
        raise InputError(f'"{align}" is no alignment. Choose {listed(_ALIGNMENTS, last="or")}.')
    if len({align, mappings and "mappings", translations and "translations"} - {None}) > 1:
        raise InputError(
            with_options("Align in one way: by {align}, by {mappings} or by {translations}.")
        )


def _aligned(
    session: Session,
    first: Side,
    second: Side,
    align: str | None,
    mappings: Location | None,
    translations: Location | None,
) -> Indexes:
    if translations:
        path = Path(translations)
        if _is_file(session, translations) and extension(path) in TABLE_EXTENSIONS:
            return term_alignment.by_word_list(first, second, read_word_pairs(path))
        return term_alignment.by_thesaurus(first, second, revision_named(session, translations))
    if mappings or align == "mappings":
        if "synonyms" in (first.kind, second.kind):
            raise InputError("Mappings align concepts, and synonyms are labels. Leave one out.")
        pairs = equivalent_pairs(read_mappings(Path(mappings)).mappings) if mappings else []
        return term_alignment.by_mappings(first, second, pairs)
    return (term_alignment.by_label if align == "label" else term_alignment.by_identity)(
        first, second
    )


def _restrict(
    session: Session, deviations: Deviations, terms: Entries, queries: Entries
) -> list[str]:
    """Let only the terms asked for count. Gives those that neither side has."""
    if terms is None and queries is None:
        return []
    chosen, unknown = set[int](), list[str]()
    for entries, search in (terms, terms_named), (queries, terms_in_queries):
        if entries is not None:
            found, missing = search(deviations.numbered, _entries(session, entries))
            chosen, unknown = chosen | found, unknown + missing
    if not chosen:
        named = f" ({_quoted(unknown)})" if unknown else ""
        raise InputError(
            f"Neither side has any of the terms asked for{named}. Check their spelling, or the "
            "path if they are in a file."
        )
    deviations.chosen &= np.isin(np.arange(len(deviations.chosen)), list(chosen))
    return list(dict.fromkeys(unknown))


def _entries(session: Session, entries: Location | Sequence[str]) -> list[str]:
    if isinstance(entries, os.PathLike):
        return read_entries(Path(entries))
    given = [entries] if isinstance(entries, str) else entries
    return [
        text
        for entry in given
        for text in (read_entries(Path(entry)) if _is_file(session, entry) else [entry])
    ]


def _hints(first: Side, second: Side, partners: Indexes, unknown: list[str]) -> list[str]:
    hints: list[str] = [
        (
            f'Every term of {side.name} stands alone among its "{side.kind}". '
            + with_options("Try other {classes}.")
        )
        for side in (first, second)
        if side.revision and side.classification.classes.lengths.max(initial=0) < 2
    ]
    if not (partners >= 0).any():
        hints.append(
            f"{first.name} and {second.name} have no term in common. "
            + with_options(
                "Align them with {align} label, {align} mappings, {mappings} FILE or, across "
                "languages, {translations} FILE."
            )
        )
    if unknown:
        hints.append(
            f"{counted(len(unknown), 'term')} asked for, but on neither side and so left out: "
            f"{_quoted(unknown)}."
        )
    return hints


def _quoted(names: list[str]) -> str:
    return listed([f'"{name[:60]}"' for name in names], 10)
