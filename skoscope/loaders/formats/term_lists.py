"""Thesauri kept as text: a plain list of terms, an indented one, or terms with tagged lines."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.cells import Row, is_fence
from skoscope.loaders.formats.builder import as_uri
from skoscope.loaders.formats.columns import columns_of
from skoscope.loaders.formats.list_lines import Line, numbered_terms, terms_only
from skoscope.loaders.formats.sheets import Sheet, heading_count, sheet_of
from skoscope.loaders.lines import numbered_lines
from skoscope.model.texts import tidy

_TAGS = {
    "broader": "BT BTG BTP BTI OB TG",
    "narrower": "NT NTG NTP NTI UB TS TE",
    "related": "RT VB TA TR",
    "altLabel": "UF BF EP UP SYN",
    "use": "USE BS EM SEE",
    "scopeNote": "SN NA NE",
    "definition": "DEF DF",
    "historyNote": "HN NH",
    "note": "NOTE NB SO",
    "notation": "CODE CC SC",
    "": "TT MT",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_HEADER = ["prefLabel", *filter(None, _TAGS)]
_NOTES = "scopeNote", "definition", "historyNote", "note"
_TAGGED = re.compile(
    rf"\s*(?:((?i:{'|'.join(_ROLES)}))(\d?) ?:|({'|'.join(_ROLES)})(\d?)\s)\s*(.*)"
)
_OTHER_TAG = re.compile(r"\s+[A-Z]{2,5}:\s")
_INDENT = re.compile(r"(?:\s|[.*•·–-]+\s)*")
_BETWEEN_CELLS = re.compile(r"\S *\t+ *\S|[;|,](?! )|^sep=|^\"")
_SPACED_CELLS = re.compile(r"[^\s,;|]*\d ?[,;|] |[^,;|]*[,;|][^,;|]*[,;|]|.*[;|]")
_SAMPLE = 200


def read_term_list(path: Path) -> tuple[str, Sheet] | None:
    """The name of the format and its terms as a table, or None for a file that has columns."""
    top = [text for _, text in islice(_lines(path, ends=True), _SAMPLE)]
    if _is_tagged(top):
        return "tagged text", _tagged(path, list(_lines(path)))
    if not top or _has_columns(top):
        return None
    lines, left_out = terms_only(list(_lines(path)))
    format, sheet = _listed(lines)
    sheet.left_out += left_out
    return format, sheet


def _listed(lines: list[Line]) -> tuple[str, Sheet]:
    if numbered := numbered_terms(lines):
        return "a numbered list", numbered
    if len({_indent(text) for _, text in lines}) > 1:
        return "an indented list", _indented(lines)
    rows = [(number, [text[len(_mark(text)) :]]) for number, text in lines]
    sheet = sheet_of(rows)
    sheet.left_out += [] if sheet.headerless else [("with the heading", sheet.header[0])]
    return "a list of terms", sheet


def read_relations(path: Path, sheet: Sheet) -> Sheet | None:
    """A table whose rows are each a term, a tag and a value, with one row for each term."""
    if len(sheet.header) != 3 or not any(cells[1] for _, cells in sheet.rows):
        return None
    if not all(cells[0] and cells[1].upper() in (*_ROLES, "") for _, cells in sheet.rows):
        return None
    if not any(cells[1].upper() in ("BT", "NT", "UF", "OB", "TG") for _, cells in sheet.rows):
        return None
    lines = []
    first = [(1, sheet.header)] if sheet.header[1] in _ROLES.keys() - {"CODE", "NOTE"} else []
    for number, (term, tag, value, *_) in first + sheet.rows:
        lines += [(number, term), (number, f" {tag}: {tidy(value)}")][: 1 + bool(tag)]
    return _tagged(path, lines)


def _lines(path: Path, ends: bool = False) -> Iterator[Line]:
    for number, text in numbered_lines(path):
        if text.strip() and not is_fence([text.strip()]):
            yield number, text.rstrip("\n") if ends else text.rstrip()


def _is_tagged(top: list[str]) -> bool:
    tagged = [found for text in top if (found := _TAGGED.match(text))]
    if not tagged or _TAGGED.match(top[0]) or _has_header(top):
        return False
    terms = [text for text in top if not text[0].isspace() and not _TAGGED.match(text)]
    if sum(bool(_BETWEEN_CELLS.search(text)) for text in terms) > len(terms) / 2:
        return False
    indented = sum(text[0].isspace() for text in top)
    sure = sum(bool(found[1]) or found[0][0].isspace() for found in tagged)
    return sure > max(indented / 4, len(top) / 20) or len(tagged) >= max(len(top) / 4, 2)


def _has_header(top: list[str]) -> bool:
    for text in top[:20]:
        cells = [cell.strip(' "') for cell in re.split("[\t;|,]", text.strip())]
        if len(cells) > 1 and not _TAGGED.match(text) and heading_count(cells) > (text != top[0]):
            return True
    return False


def _has_columns(top: list[str]) -> bool:
    if any(as_uri(text.split()[0]) for text in top[:3]) or _has_header(top):
        return True
    if sum(bool(_SPACED_CELLS.match(text)) for text in top) > 0.7 * len(top):
        return True
    return sum(bool(_BETWEEN_CELLS.search(text)) for text in top) >= len(top) / 2


def _mark(text: str) -> str:
    return found[0] if (found := _INDENT.match(text)) else ""


def _indent(text: str) -> int:
    return len(_mark(text).expandtabs(4))


def _indented(lines: list[Line]) -> Sheet:
    """TemaTres writes a synonym of the term above as `=word`, and Lightroom as `{word}`."""
    heading = columns_of([lines[0][1]])[0]
    headed = heading.role == "prefLabel" and _indent(lines[1][1]) <= _indent(lines[0][1])
    rows: list[Row] = []
    for number, text in lines[headed:]:
        term = text[len(_mark(text)) :]
        if term.startswith("=") and rows:
            rows[-1][1][2] += f"\n{term[1:]}"
        elif term.startswith("{") and term.endswith("}") and rows:
            rows[-1][1][2] += f"\n{term[1:-1]}"
        else:
            rows.append((number, [str(_indent(text)), term, ""]))
    tag = f"@{heading.language}" if headed and heading.language else ""
    return Sheet(["depth", f"label{tag}", f"altLabel{tag}"], rows)


def _tagged(path: Path, lines: list[Line]) -> Sheet:
    """A line without a tag goes on with the tag above it. NT2 is a narrower term of the NT1."""
    records: dict[str, tuple[int, dict[str, list[str]]]] = {}
    sheet = Sheet(_HEADER, [])
    chain: list[str] = []
    role, step = None, 1
    for number, text in lines:
        value = text.strip()
        if found := _TAGGED.match(text):
            role, value = _ROLES[(found[1] or found[3]).upper()], found[5]
            step = int(found[2] or found[4] or 1) or 1
        elif _OTHER_TAG.match(text):
            role = ""
        elif not text[0].isspace() or not chain:
            chain, role = [value], None
            records.setdefault(value, (number, {}))
            continue
        if role is None or not chain:
            raise InputError(
                f'{path}, line {number}: "{value[:40]}" is indented, but has no tag. '
                "Put a tag such as BT, NT or UF before it, or do not indent it."
            )
        if not role:
            sheet.left_out.append(("with a tag that is not read", text.strip()))
        elif value:
            owner = chain[:step][-1]
            values = records[owner][1].setdefault(role, [])
            if role in _NOTES and not found and values:
                values[-1] += f" {value}"
            else:
                values.append(value)
            if role in ("broader", "narrower", "related", "use"):
                records.setdefault(value, (number, {}))
                chain[step:] = [value]
    for term, (number, said) in records.items():
        sheet.rows.append((number, [term, *("\n".join(said.get(r, ())) for r in _HEADER[1:])]))
    return sheet
