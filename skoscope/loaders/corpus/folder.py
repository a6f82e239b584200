"""Folders of documents and records, with subjects in `.tsv` or `.key` files beside them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from skoscope.errors import InputError
from skoscope.loaders.corpus.detection import RECORD_EXTENSIONS, Item, record_format
from skoscope.loaders.corpus.json_documents import read_json_document
from skoscope.loaders.corpus.markdown import read_markdown
from skoscope.loaders.corpus.pdf import read_pdf
from skoscope.loaders.corpus.roles import Columns
from skoscope.loaders.corpus.subjects import subject_on_line
from skoscope.loaders.corpus.word import read_word
from skoscope.loaders.files import extension, stem
from skoscope.loaders.lines import whole_text
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog
from skoscope.model.wording import counted, listed

_READERS: dict[str, Callable[[Path], tuple[str, str]]] = {
    ".txt": lambda path: (whole_text(path), ""),
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".pdf": read_pdf,
    ".docx": read_word,
}
DOCUMENT_EXTENSIONS = tuple(_READERS)
"""Files that differ only in these are one document, which is read from the first."""
SUBJECT_FILES = ".tsv", ".key"
_RESULTS = ".annif"


def read_folder(
    folder: Path, columns: Columns, log: ReadingLog, read: Callable[[Path], Iterator[Item]]
) -> Iterator[Item]:
    """`read` is for the files that hold many records."""
    left_out: list[str] = []
    formats: dict[str, None] = {}
    for name, files in namesakes(folder):
        exports = {
            kind: found
            for kind, file in files.items()
            if kind in RECORD_EXTENSIONS and (found := record_format(file, kind))
        }
        texts = [kind for kind in DOCUMENT_EXTENSIONS if kind in files and kind not in exports]
        if texts:  # a record of the same name describes this document
            yield _document(name, {kind: files[kind] for kind in files if kind not in exports})
            exports = {}
        for kind, found in sorted(exports.items()):
            yield from read(files[kind])
            formats[found.name] = None
        if formats:
            log.format = f"a folder with {listed(list(formats))}"
        if ".json" in files:
            documents = read_json_document(files[".json"], columns)
            if len(documents) == 1:
                documents[0].id = documents[0].id or name
            yield from documents
        used = (*texts, *exports, *SUBJECT_FILES * bool(texts), ".json", _RESULTS)
        left_out += [name + kind for kind in files if kind not in used]
    if left_out:
        log.warn(
            f"Left out {counted(len(left_out), 'file')} of {log.file}: {listed(left_out, 3)}. "
            "A folder's documents are its .txt, .md, .docx, .pdf and .json files, and its files of "
            "bibliographic records. Name others one by one."
        )


def read_file(path: Path) -> Iterator[Document]:
    """A text, Word or PDF file as one document."""
    beside = {kind: path.with_name(stem(path) + kind) for kind in SUBJECT_FILES}
    files = {kind: file for kind, file in beside.items() if file.is_file()}
    yield _document(stem(path), files | {extension(path): path})


def namesakes(folder: Path) -> Iterator[tuple[str, dict[str, Path]]]:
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
    kind = next(kind for kind in DOCUMENT_EXTENSIONS if kind in files)
    text, title = _READERS[kind](files[kind])
    lines = next((whole_text(files[k]).splitlines() for k in SUBJECT_FILES if k in files), [])
    metadata = {"title": title} if title else {}
    return Document(name, text, [s for line in lines for s in subject_on_line(line)], metadata)
