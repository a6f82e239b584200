"""What a thesaurus file holds, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from skoscope.model.blank_nodes import with_marked_blank_nodes, with_stable_blank_nodes
from skoscope.model.reading import Reading
from skoscope.model.statements import Statements, distinct


@dataclass(frozen=True)
class TableLayout:
    """What a table can hold. Of anything else it says nothing."""

    columns: frozenset[tuple[str, str]]
    """Predicates, each with a language tag or an empty one."""
    annif: bool = False
    """A row without a label stands for a deprecated concept."""
    headerless: bool = False
    """Annif's TSV, which has one label and one notation for each concept."""
    part: bool = False
    """An export that was cut to some of the concepts."""


@dataclass(frozen=True)
class Source:
    statements: Statements
    prefixes: dict[str, str]
    warnings: tuple[str, ...]
    cut_short: bool = False
    """The file stops before its end, so it cannot say what a release has dropped."""
    layout: TableLayout | None = None
    """Set where the source is a table."""
    readings: tuple[Reading, ...] = ()
    """One for each file, or for each sheet that was used."""


def merge_sources(sources: Sequence[Source]) -> Source:
    """Several files as one thesaurus. Where they declare one prefix differently, the first wins."""
    if len(sources) == 1:
        return sources[0]
    parts = [with_marked_blank_nodes(s.statements, str(i)) for i, s in enumerate(sources)]
    return Source(
        with_stable_blank_nodes(distinct(pa.concat_tables(parts))),
        {name: iri for source in reversed(sources) for name, iri in source.prefixes.items()},
        tuple(warning for source in sources for warning in source.warnings),
        any(source.cut_short for source in sources),
        _merged_layout([source.layout for source in sources]),
        tuple(reading for source in sources for reading in source.readings),
    )


def _merged_layout(layouts: list[TableLayout | None]) -> TableLayout | None:
    tables = [layout for layout in layouts if layout]
    if len(tables) < len(layouts):
        return None
    return TableLayout(
        frozenset(column for table in tables for column in table.columns),
        all(table.annif for table in tables),
        all(table.headerless for table in tables),
    )
