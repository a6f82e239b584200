"""Mappings in rows: SSSOM/TSV, also as a spreadsheet saves it, and tables of pairs or triples."""

import re
from pathlib import Path
from textwrap import dedent

from skoscope.errors import InputError
from skoscope.loaders.cells import Row, unguarded
from skoscope.loaders.files import open_bytes, read_text
from skoscope.loaders.mappings.relations import Collector, relation_named
from skoscope.loaders.pairs import named_pair
from skoscope.loaders.tables import Header, column_key, naming, read_table
from skoscope.loaders.writers.sssom import BUILT_IN
from skoscope.model.thesaurus import Concept
from skoscope.model.vocabulary import expanded

_FIRST = ("subject_id", "first.uri", "SrcEntity", "entity1", "subject")
_SECOND = ("object_id", "second.uri", "TgtEntity", "entity2", "object")
_RELATION = ("predicate_id", "relation", "predicate", "mapping type", "match type", "type")
_SCORE = ("confidence", "score", "measure")
_LABELS = ("subject_label", "first.label"), ("object_label", "second.label")
_NO_TERM = BUILT_IN["sssom"] + "NoTermFound"
_WHOLE_IRI = re.compile(r"<?(\w+://|urn:)", re.IGNORECASE)
_CURIE_MAP = re.compile(r"(?m)^( *)curie_map:\s.*(\n(\1[ }].*)?$)*")


def is_sssom(path: Path) -> bool:
    """It may have any extension."""
    with open_bytes(path) as stream:
        return bool(re.search(rb"(?m)(^|\t)subject_id\t", stream.read(1 << 18)))


def read_mapping_table(path: Path, found: Collector) -> None:
    comments, header, rows = _parts(path)
    is_standard = header.find(["subject_id"]) is not None
    prefixes = _curie_map(path, comments) | BUILT_IN if is_standard else {}
    ends, relation = _columns(header, rows)
    labels = [header.find(names) for names in _LABELS]
    score, modifier = header.find(_SCORE), header.find(["predicate_modifier"])
    for line, cells in rows:
        row: dict[int | None, str] = dict(enumerate(cells))
        names = [row.get(end, "") for end in ends]
        uris = [expanded(name, prefixes) for name in names]
        if not all(names) or _NO_TERM in uris:
            found.leave_out("in which one side has no concept")
        elif row.get(modifier, "").lower() == "not":
            found.leave_out('with the modifier "Not"')
        elif cells != header.header:
            for name, uri in zip(names, uris, strict=True):
                if is_standard and name == uri and not _WHOLE_IRI.match(name):
                    raise InputError(
                        f'{path}, line {line}: "{name[:80]}" has no prefix that the curie_map '
                        "declares. Add the prefix to the metadata block, or write the whole URI."
                    )
            first, second = (
                Concept(uri, unguarded(row.get(label, "")))
                for uri, label in zip(uris, labels, strict=True)
            )
            name = "=" if relation is None else unguarded(row.get(relation, ""))
            found.add(first, name, second, found.score(row.get(score, ""), f"line {line}"))


def _parts(path: Path) -> tuple[list[str], Header, list[Row]]:
    """The lines of the metadata block, the header and the rows."""
    table = read_table(path, lambda _: False)
    rows = [(1, table.header)] * bool(table.header) + list(table.rows)
    comments = [", ".join(filter(None, c))[1:] for _, c in rows if c[0].startswith("#")]
    rows = [row for row in rows if not row[1][0].startswith("#")]
    for position, (_, cells) in enumerate(rows[:20]):
        if (naming(*_FIRST)(cells) and naming(*_SECOND)(cells)) or named_pair(cells):
            return comments, Header(path, cells), rows[position + 1 :]
    if rows and naming("subject_id", "predicate_id", "object_id")(rows[0][1]):
        lacking = "object_id" if naming("subject_id")(rows[0][1]) else "subject_id"
        raise Header(path, rows[0][1]).lacks(lacking, "SSSOM needs one.")
    return comments, Header(path, []), rows


def _columns(header: Header, rows: list[Row]) -> tuple[tuple[int, int], int | None]:
    """Those of the two concepts, and that of the relation. Without one, all are exact matches."""
    first, second = header.find(_FIRST), header.find(_SECOND)
    ends = named_pair(header.header) if first is None or second is None else (first, second)
    if (relation := header.find(_RELATION)) is None:
        sample = [cells for _, cells in rows[:200]]
        for column in range(max(map(len, sample), default=0)):
            values = [cells[column] for cells in sample if len(cells) > max(column, 2)]
            named = sum(bool(relation_named(unguarded(value))) for value in values)
            links = sum(column_key(value).startswith(("skos", "owl", "rdfs")) for value in values)
            if column not in (ends or (0,)) and 2 * max(named, links) > len(values):
                relation = column
                break
    return ends or (0, 2 if relation == 1 else 1), relation


def _curie_map(path: Path, block: list[str]) -> dict[str, str]:
    """From the metadata block, or else from the file beside it that holds the block."""
    import yaml

    beside = path.with_name(path.name.partition(".sssom.")[0] + ".sssom.yml")
    text = read_text(beside) if not block and beside.is_file() else dedent("\n".join(block))
    if not (entry := _CURIE_MAP.search(text)):
        return {}
    try:
        declared = yaml.load(entry[0], yaml.BaseLoader)["curie_map"] or {}
    except (yaml.YAMLError, RecursionError):
        declared = None
    if not isinstance(declared, dict) or not all(isinstance(v, str) for v in declared.values()):
        raise InputError(
            f"The curie_map of {path} cannot be read. Give each prefix an indented line of its "
            'own, such as "#  ex: https://example.org/".'
        )
    return declared
