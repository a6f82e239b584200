"""A table of concept counts as a corpus: each use is a document with one subject and no text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.corpus.contents import Contents
from skoscope.loaders.corpus.headings import TEXT_KINDS, heading
from skoscope.loaders.corpus.roles import GUESSED, Columns
from skoscope.loaders.counts import COUNTS, read_counts
from skoscope.loaders.tables import Header, naming
from skoscope.model.document import Document
from skoscope.model.messages import with_options

MAX_USES = 20_000_000

_OTHER_WAY = with_options("For information content alone, give the file to {ic} as it is.")


def holds_counts(header: Header, rows: Sequence[Sequence[Any]], columns: Columns) -> bool:
    """Documents may be numbered under "n", but they have a text."""
    names = header.header
    if columns != GUESSED or not naming(*COUNTS)(names):
        return False
    return not any(
        heading(name).kind in TEXT_KINDS or Contents(rows, [at]).is_running
        for at, name in enumerate(names)
    )


def read_uses(path: Path) -> Iterator[Document]:
    counts = read_counts(path)
    if sum(counts.values()) > MAX_USES:
        raise InputError(
            f"The counts in {path} add up to more than {MAX_USES:,}. Scale them down. " + _OTHER_WAY
        )
    for concept, count in counts.items():
        if count % 1:
            raise InputError(
                f'{path}: the count of "{concept}", {count:g}, is not whole. Round it. '
                + _OTHER_WAY
            )
        subjects = [concept]
        for _ in range(int(count)):
            yield Document("", "", subjects, {})
