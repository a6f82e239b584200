"""What a list of terms holds besides its terms: a title, rules, index letters and numbers."""

import re

from skoscope.loaders.formats.columns import columns_of, hinted_role
from skoscope.loaders.formats.nested_codes import code_parents, do_nest
from skoscope.loaders.formats.sheets import Sheet

Line = tuple[int, str]

_RULE = re.compile(r"\s*[=_*-]{3,}")
_NUMBERED = re.compile(r"\s*(\d+(?:\.\d+)*)([.)]?) +([-–] +)?(\S.*)")
_FEWEST = 3
_MOST = 0.9


def terms_only(lines: list[Line]) -> tuple[list[Line], list[tuple[str, str]]]:
    """The lines with terms, and the others, each as a reason and a text."""
    kept = [line for line in lines if not _RULE.fullmatch(line[1])]
    left_out = []
    if len(kept) > _FEWEST and _has_title(kept, underlined=kept[1] != lines[1]):
        left_out.append(("with a title", kept.pop(0)[1]))
    if _has_index_letters([text for _, text in kept]):
        left_out += [("with an index letter", text) for _, text in kept if _is_letter(text)]
        kept = [line for line in kept if not _is_letter(line[1])]
    return kept or lines, left_out


def numbered_terms(lines: list[Line]) -> Sheet | None:
    """Where all lines begin with codes that nest, or with an id and a dash, or count 1., 2., 3."""
    found = [match for _, text in lines if (match := _NUMBERED.fullmatch(text))]
    if len(found) < max(len(lines), _FEWEST):
        return None
    codes = [match[1] for match in found]
    rows = [(line[0], [match[1], match[4]]) for line, match in zip(lines, found, strict=True)]
    if all(match[2] and match[1] == str(count) for count, match in enumerate(found, 1)):
        flat = not any(text[0].isspace() for _, text in lines)
        return Sheet(["label"], [(number, cells[1:]) for number, cells in rows]) if flat else None
    if len(set(codes)) < len(codes):
        return None
    if any(" > " in match[4] for match in found):
        return Sheet(["id", "path"], rows) if all(match[3] for match in found) else None
    if not do_nest(codes):
        return None
    parents = code_parents(codes)
    placed = [(number, [*cells, parents.get(cells[0], "")]) for number, cells in rows]
    return Sheet(["notation", "label", "broader"], placed)


def _has_title(lines: list[Line], underlined: bool) -> bool:
    """A first line that is marked or set off, as no other is. A column's heading is no title."""
    (number, first), (next_number, second) = lines[:2]
    if columns_of([first])[0].role == "prefLabel":
        return False
    if first.startswith("# "):
        return not any(text.startswith("# ") for _, text in lines[1:])
    if next_number == number + 1 or second[0].isspace():
        return False
    one_block = lines[-1][0] - next_number == len(lines) - 2
    if not one_block:
        return _has_index_letters([text for _, text in lines[1:]])
    named = first.endswith(":") or hinted_role(first) == "prefLabel"
    return underlined or named or len(first.split()) > 2


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isupper()


def _has_index_letters(texts: list[str]) -> bool:
    """A, then the terms that begin with A, then B."""
    letters = sum(map(_is_letter, texts))
    if letters < _FEWEST or not _is_letter(texts[0]):
        return False
    letter, fitting = "", 0
    for text in texts:
        if _is_letter(text):
            letter = text
        elif not text[0].isspace():
            fitting += text[0].upper() == letter
    terms = sum(not text[0].isspace() for text in texts) - letters
    return fitting >= max(_MOST * terms, letters)
