"""Which new documents a corpus has already, which replace one of its own, and which are added."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.corpus_changes import RowChanges
from skoscope.storage.tables import DOCUMENTS

_Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class IdMatches:
    changes: RowChanges
    unchanged: int
    numbered: list[str]
    """The ids that were given to documents without one."""
    last_number: int
    """A number is never given twice, even if its document is removed."""
    without_subjects: list[str]
    """The ids of the replaced documents that had subjects, and have none any more."""
    still_there: list[str]
    """The ids of the documents that the files mark as deleted, and that are not removed."""


def match_ids(
    session: Session,
    corpus: CorpusEntry,
    new: pa.Table,
    deleted: Collection[str],
    *,
    replace: bool,
    subjects: bool,
) -> IdMatches:
    """A new document without an id has an empty one. Without `subjects`, the stored ones stay."""
    ids, names = document_ids(session, corpus), new["id"].to_pylist()
    named = pc.is_in(ids, new["id"].combine_chunks()).to_numpy(zero_copy_only=False)
    held: dict[str, dict[int, _Row]] = defaultdict(dict)
    for row, document in _rows(session, corpus, np.flatnonzero(named).tolist()).items():
        held[document["id"]][row] = document

    def content(document: _Row) -> tuple[object, ...]:
        return document["text"], document["metadata"], subjects and tuple(document["subjects"])

    twins = _twins(session, corpus, new.filter(pc.equal(new["id"], "")), content)
    last = {name: place for place, name in enumerate(names)}
    appended, replacing, unchanged = list[int](), dict[int, _Row](), 0
    repeated = list[str]()
    for place, name in enumerate(names):
        stored = held.get(name, {})
        document = new[place : place + 1].to_pylist()[0] if stored or (twins and not name) else {}
        if document and not name and twins[content(document)]:
            twins[content(document)] -= 1
            unchanged += 1
        elif any(content(document) == content(other) for other in stored.values()):
            unchanged += 1
        elif name and last[name] != place:
            repeated.append(name)
        elif len(stored) > 1:
            raise ConflictError(
                f'Several documents of "{corpus.name}" have the id "{name}", so it is not clear '
                "which one to replace. Nothing was changed. First remove them with: "
                "corpus remove-documents"
            )
        elif stored:
            [(row, old)] = stored.items()
            replacing[row] = document if subjects else document | {"subjects": old["subjects"]}
        else:
            appended.append(place)
    if not replace:
        _require_new(corpus, [document["id"] for document in replacing.values()], repeated)

    gone = pa.array([name for name in deleted if name not in last], pa.string())
    marked = np.flatnonzero(pc.is_in(ids, gone))
    rows = sorted(replacing)
    before = {row: held[replacing[row]["id"]][row] for row in rows}
    number = corpus.details.get("last_number", corpus.documents)
    given, number = _numbered([names[place] for place in appended], ids, last, number)

    def differing(column: str) -> Any:
        return np.array([r for r in rows if before[r][column] != replacing[r][column]], np.int64)

    changes = RowChanges(
        removed=marked if replace else marked[:0],
        replaced=np.array(rows, np.int64),
        replacements=pa.Table.from_pylist([replacing[row] for row in rows], DOCUMENTS),
        new_text=differing("text"),
        new_metadata=differing("metadata"),
        appended=new.take(np.array(appended, np.int64)).set_column(
            0, "id", pa.array(given, pa.string())
        ),
    )
    return IdMatches(
        changes,
        unchanged,
        [name for name, place in zip(given, appended, strict=True) if not names[place]],
        number,
        [before[r]["id"] for r in rows if before[r]["subjects"] and not replacing[r]["subjects"]],
        [] if replace else ids.take(marked).to_pylist(),
    )


def _rows(session: Session, corpus: CorpusEntry, rows: list[int]) -> dict[int, _Row]:
    """Only the batches that hold one are read."""
    batches, found, first = session.catalogue.numbered(corpus.file), dict[int, _Row](), 0
    for number, length in enumerate(batches.lengths):
        if own := rows[slice(*np.searchsorted(rows, [first, first + length]))]:
            table = batches.read(number, DOCUMENTS.names).take([row - first for row in own])
            found.update(zip(own, table.to_pylist(), strict=True))
        first += length
    return found


def _twins(
    session: Session, corpus: CorpusEntry, unnamed: pa.Table, content: Callable[[_Row], object]
) -> Counter[object]:
    """How often the corpus has each content that comes without an id."""
    if not len(unnamed):
        return Counter()
    texts = unnamed["text"].combine_chunks()
    batches = session.catalogue.batches(corpus.file, DOCUMENTS.names)
    alike = (batch.filter(pc.is_in(batch["text"], texts)) for batch in batches)
    return Counter(content(document) for table in alike for document in table.to_pylist())


def _require_new(corpus: CorpusEntry, taken: list[str], repeated: list[str]) -> None:
    if taken:
        raise ConflictError(
            f'"{corpus.name}" has other documents under {counted(len(taken), "id")} of these: '
            f"{listed(taken, 3)}. Nothing was changed. "
            + with_options("If these are newer versions of them, use {replace}. ")
            + "Otherwise give them other ids."
        )
    if repeated:
        raise ConflictError(
            f"The new documents repeat {counted(len(set(repeated)), 'id')}: "
            f"{listed(list(dict.fromkeys(repeated)), 3)}. Nothing was changed. "
            + with_options("Give each its own id, or keep the last of each with {replace}.")
        )


def _numbered(
    names: list[str], stored: pa.Array, new: Collection[str], number: int
) -> tuple[list[str], int]:
    """An empty id becomes the document's place among all that were ever added, if that is free."""
    taken = {*stored.to_pylist(), *new} if "" in names else set()
    given = []
    for name in names:
        number = next(n for n in count(number + 1) if name or str(n) not in taken)
        given.append(name or str(number))
    return given, number
