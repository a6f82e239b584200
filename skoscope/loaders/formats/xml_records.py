"""XML files, a record at a time. No DTD or external entity is read, and libxml2 bounds the rest."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.files import open_bytes

Element = Any

_ENDS_INSIDE_AN_ELEMENT = 77  # libxml2's XML_ERR_TAG_NOT_FINISHED
_SAFE: dict[str, Any] = {"resolve_entities": "internal", "load_dtd": False, "no_network": True}


def root_name(path: Path) -> str:
    """Without its namespace. Empty where the file does not get that far."""
    from lxml import etree

    with open_bytes(path) as stream, suppress(etree.XMLSyntaxError):
        for _, root in etree.iterparse(_Nameless(stream), ("start",), recover=True, **_SAFE):
            return str(root.tag).rpartition("}")[2]
    return ""


def records(
    path: Path, tag: str | tuple[str, ...], cut_short: Callable[[], None] | None = None
) -> Iterator[Element]:
    """Each is dropped when the next is asked for. With `cut_short`, a file that merely stops
    early is no error: that is called, and the last record comes as far as it goes."""
    from lxml import etree

    with open_bytes(path) as stream:
        parser = etree.iterparse(
            _Nameless(stream),
            ("start", "end"),
            tag=tag,
            remove_blank_text=True,
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
            **_SAFE,
        )
        event = record = None
        try:
            for event, record in parser:
                if event == "start":
                    continue
                yield record
                record.clear()
                while record.getprevious() is not None and record.getparent() is not None:
                    del record.getparent()[0]
        except etree.XMLSyntaxError as error:
            if cut_short is None or error.code != _ENDS_INSIDE_AN_ELEMENT:  # type: ignore[attr-defined]
                raise _malformed(path, error) from None
            cut_short()
            if event == "start":
                yield record


class _Nameless:
    """A stream that gives the parser no location to resolve anything against."""

    def __init__(self, stream: Any) -> None:
        self.read = stream.read


def _malformed(path: Path, error: SyntaxError) -> InputError:
    cause = re.sub(r", (see xml|line \d).*", "", error.msg, flags=re.DOTALL).strip(". \n")
    remedy = "Correct the file, or fetch it again if it is cut short."
    if "entity" in cause.lower():
        remedy = "Entities are not fetched or expanded without bound. Write their text in place."
    return InputError(f"{path}, line {error.lineno or 1}: {cause}. {remedy}")
