"""The text of a Word document."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.files import open_bytes
from skoscope.loaders.packing import require_proportion

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SECOND_COPIES = _WORD + "moveFrom", "{*}Fallback"
_NOTES = "/footnotes", "/endnotes"


def read_word(path: Path) -> tuple[str, str]:
    """The text, with tables, text boxes and notes and with changes accepted, and the title."""
    import docx
    from docx.oxml.parser import parse_xml

    with open_bytes(path) as stream:
        content = stream.read()
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
            require_proportion(unpacked, path.stat().st_size, path)
            document = docx.Document(io.BytesIO(content))
            links = document.part.rels.values()
            notes = [link.target_part.blob for link in links if link.reltype.endswith(_NOTES)]
            parts = [document.element, *map(parse_xml, notes)]
            text = "".join(piece for part in parts for piece in _pieces(part))
            has_properties = any(
                "core-prop" in r.reltype for r in document.part.package.rels.values()
            )
            title = document.core_properties.title if has_properties else ""
        except InputError:
            raise
        except (
            zipfile.BadZipFile,
            SyntaxError,
            LookupError,
            ValueError,
            AttributeError,
            TypeError,
            RuntimeError,
        ):
            raise InputError(
                f"{path} is not a readable Word file. Save it again as .docx, without a password."
            ) from None
    return "\n\n".join(filter(str.strip, text.split("\0"))), title.strip()


def _pieces(part: Any) -> Iterator[str]:
    """The runs of text, with a zero, which XML cannot hold, before each paragraph."""
    for copy in list(part.iter(*_SECOND_COPIES)):
        copy.clear()
    for element in part.iter(_WORD + "p", _WORD + "r"):
        yield "\0" if element.tag == _WORD + "p" else element.text
