"""Folders of text, PDF and JSON files, with subjects in `.tsv` or `.key` files beside them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from skoscope.errors import InputError
from skoscope.loaders.corpus.fields import Columns
from skoscope.loaders.corpus.json_documents import read_json_documents
from skoscope.loaders.corpus.pdf import read_pdf
from skoscope.loaders.corpus.subjects import subject_on_line
from skoscope.loaders.files import extension, stem
from skoscope.loaders.lines import whole_text
from skoscope.model.document import Document
from skoscope.model.wording import counted, listed

_TEXTS = ".txt", ".md", ".pdf"
"""Files that differ only in these are one document, which is read from the first."""
_SUBJECTS = ".tsv", ".key"
_RESULTS = ".annif"


def read_folder(
    folder: Path, columns: Columns, warn: Callable[[str], object]
) -> Iterator[Document]:
    left_out: list[str] = []
    for name, files in _namesakes(folder):
        has_text = any(kind in files for kind in _TEXTS)
        if has_text:
            yield _document(name, files)
        if ".json" in files:
            documents = list(read_json_documents(files[".json"], columns))
            if len(documents) == 1:
                documents[0].id = documents[0].id or name
            yield from documents
        read = (*_TEXTS, *_SUBJECTS * has_text, ".json", _RESULTS)
        left_out += [name + kind for kind in files if kind not in read]
    if left_out:
        warn(
            f"Left out {counted(len(left_out), 'file')} of {folder}: {listed(left_out, 3)}. "
            "A folder's documents are its .txt, .md, .pdf and .json files; name others one by one."
        )


def read_file(path: Path) -> Iterator[Document]:
    """A text or PDF file as one document."""
    beside = {kind: path.with_name(stem(path) + kind) for kind in _SUBJECTS}
    files = {kind: file for kind, file in beside.items() if file.is_file()}
    yield _document(stem(path), files | {extension(path): path})


def _namesakes(folder: Path) -> Iterator[tuple[str, dict[str, Path]]]:
    """Each relative name without its extension, and its files by their extensions."""
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(filter(_is_visible, folders))
        here = Path(parent)
        prefix = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        groups = defaultdict(list)
        for name in filter(_is_visible, names):
            groups[name.removesuffix(".gz").rsplit(".", 1)[0]].append(name)
        for name in sorted(groups):
            paths = [here / file for file in groups[name]]
            yield prefix + name, {extension(path): path for path in paths}


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename} cannot be read: {error.strerror}.")


def _document(name: str, files: dict[str, Path]) -> Document:
    kind = next(kind for kind in _TEXTS if kind in files)
    text, title = read_pdf(files[kind]) if kind == ".pdf" else (whole_text(files[kind]), "")
    lines = next((whole_text(files[k]).splitlines() for k in _SUBJECTS if k in files), [])
    metadata = {"title": title} if title else {}
    return Document(name, text, [s for line in lines for s in subject_on_line(line)], metadata)
