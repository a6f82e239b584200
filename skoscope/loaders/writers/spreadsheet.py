"""A thesaurus as a table with one concept a row, as CSV or xlsx."""

import codecs
from collections.abc import Iterator
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, LimitError
from skoscope.loaders.cells import SHEET_ROWS
from skoscope.loaders.lookup import Lookup
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.loaders.table_export import write_csv
from skoscope.loaders.writers.texts import NOT_IN_XML, on_one_line
from skoscope.model.sheets import REVISION, Stamp
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import MAPPINGS, LabelKind, Thesaurus
from skoscope.model.vocabulary import RDFS, SKOS

_EXCEL_ROWS, _EXCEL_CHARACTERS = SHEET_ROWS - 1, 32_767
_REMEDY = "Export as CSV or Turtle."

Values = tuple[str, pa.Array, pa.Array]
"""A column's heading, and its values with the row of each."""


def concept_table(thesaurus: Thesaurus, statements: Statements) -> pa.Table:
    """Current concepts, then deprecated ones. A cell has one value a line; no column is empty."""
    uris = pa.concat_arrays([thesaurus.uris, thesaurus.deprecated["uri"].combine_chunks()])
    rows, columns = pa.array(range(len(uris)), pa.int32()), {"uri": uris}
    for heading, concepts, texts in _values(thesaurus, _labels(thesaurus, statements, uris)):
        if len(texts):
            values = pa.table({"row": concepts.cast(pa.int32()), "text": on_one_line(texts)})
            values = values.group_by(["row", "text"]).aggregate([]).sort_by("text")
            cells = values.group_by("row", use_threads=False).aggregate([("text", "list")])
            lines = pc.binary_join(cells["text_list"], "\n")
            columns[heading] = lines.take(pc.index_in(rows, cells["row"].combine_chunks()))
    return pa.table(columns)


def with_language(table: pa.Table, tag: str) -> pa.Table:
    """With columns for a language's labels, so that a translator has somewhere to write."""
    for role in "prefLabel", "altLabel":
        if f"{role}@{tag}" not in (names := table.column_names):
            before = [at for at, name in enumerate(names) if name.startswith(("uri", "pref", role))]
            table = table.add_column(
                before[-1] + 1, f"{role}@{tag}", pa.nulls(len(table), pa.string())
            )
    return table


def stamped(table: pa.Table, stamp: Stamp) -> pa.Table:
    """In every row, so that it outlasts sorting and the removal of rows."""
    return table.append_column(REVISION, pa.repeat(str(stamp), len(table)))


def _labels(thesaurus: Thesaurus, statements: Statements, uris: pa.Array) -> pa.Table:
    """With the names of deprecated resources, which are often given as `rdfs:label`."""
    retired = uris[len(thesaurus) :]
    lookup = Lookup(statements.filter(pc.is_in(statements["subject"], retired)))
    preferred, plain = lookup.literals(SKOS + "prefLabel"), lookup.literals(RDFS + "label")
    unnamed = pc.invert(pc.is_in(plain["subject"], preferred["subject"].unique()))
    names = pa.concat_tables([preferred, plain.filter(unnamed)])
    current = thesaurus.labels.select(["concept", "kind", "text", "tag"])
    kind = pa.repeat(LabelKind.PREFERRED.value, len(names))
    former = [pc.index_in(names["subject"], uris), kind, names["object"], names["language"]]
    return pa.concat_tables([current, pa.table(former, current.column_names).cast(current.schema)])


def _values(thesaurus: Thesaurus, labels: pa.Table) -> Iterator[Values]:
    for kind, name in LABELS.items():
        yield from _by_language(name, labels.filter(pc.field("kind") == kind.value), "tag")
    yield "notation", thesaurus.notations["concept"], thesaurus.notations["text"]
    broader = pa.concat_tables([thesaurus.broader, thesaurus.cycle_edges])
    for name, links in ("broader", broader), ("related", thesaurus.related):
        yield name, links["concept"], thesaurus.uris.take(links["target"])
    for name in NOTES:
        yield from _by_language(name, thesaurus.notes.filter(pc.field("kind") == name), "language")
    for name in MAPPINGS:
        links = thesaurus.mappings.filter(pc.field("relation") == name)
        yield name, links["concept"], links["uri"]
    replacements = thesaurus.deprecated["replacements"].combine_chunks()
    rows = pa.array(range(len(thesaurus), len(thesaurus) + len(replacements)), pa.int32())
    yield "deprecated", rows, pa.repeat("true", len(rows))
    yield "replacedBy", rows.take(pc.list_parent_indices(replacements)), replacements.flatten()


def _by_language(name: str, texts: pa.Table, column: str) -> Iterator[Values]:
    for tag in sorted(texts[column].unique().to_pylist()):
        part = texts.filter(pc.field(column) == tag)
        yield f"{name}@{tag}" if tag else name, part["concept"], part["text"]


def write_concept_csv(table: pa.Table, stream: IO[bytes]) -> None:
    stream.write(codecs.BOM_UTF8)  # without it, Excel takes the file for a local code page
    write_csv([table], stream)


def write_concept_xlsx(table: pa.Table, stream: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    _require_fit_for_excel(table)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Concepts")
    sheet.freeze_panes = "B2"
    for position in range(1, table.num_columns + 1):
        dimension = sheet.column_dimensions[get_column_letter(position)]
        dimension.width, dimension.number_format = 45, "@"  # what is typed there stays text
    wrapped = Alignment(wrap_text=True)

    def cell(text: str | None) -> Cell | str | None:
        if text is None or not (text.startswith(("=", "#")) or "\n" in text):
            return text
        made = WriteOnlyCell(sheet, text)
        made.data_type, made.alignment = "s", wrapped  # neither a formula nor an error value
        return made

    headings = [WriteOnlyCell(sheet, name) for name in table.column_names]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in zip(*(column.to_pylist() for column in table.columns), strict=True):
        sheet.append([cell(text) for text in row])
    book.save(stream)


def _require_fit_for_excel(table: pa.Table) -> None:
    if len(table) > _EXCEL_ROWS:
        raise LimitError(f"A sheet holds {_EXCEL_ROWS:,} concepts, not {len(table):,}. {_REMEDY}")
    for heading, texts in zip(table.column_names, table.columns, strict=True):
        for cause, wrong in (
            ("a control character", pc.match_substring_regex(texts, NOT_IN_XML)),
            (
                f"more than {_EXCEL_CHARACTERS:,} characters",
                pc.greater(pc.utf8_length(texts), _EXCEL_CHARACTERS),
            ),
        ):
            if uris := table["uri"].filter(wrong)[:1].to_pylist():
                raise InputError(
                    f"The {heading} of <{uris[0]}> has {cause}, which a cell of xlsx cannot "
                    f"hold. {_REMEDY}"
                )
