"""RDF/XML made safe for the RDF parser.

That parser takes a file that was cut short for a whole one, knows only some ways of declaring an
entity, and expands entities without bounds. So Expat reads the file first.
"""

import re
from pathlib import Path
from xml.parsers import expat

from skoscope.errors import InputError, LimitError
from skoscope.model.limits import MAX_ENTITY_LENGTH, MAX_NESTING, MAX_RDF_BYTES

_START = 1 << 14
_REFERENCE = re.compile(r"&([^#;&\s]+);")
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")
_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>")


def checked_xml(content: bytes, path: Path) -> bytes:
    """Well-formed XML with plain entities. It is given in UTF-8, whatever it declares."""
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if declaration := _DECLARATION.match(content):
        content = b"\n" * declaration[0].count(b"\n") + content[declaration.end() :]
    reading = _Reading(path)
    reading.read(content)
    if reading.doctype is None:
        return content
    entities = reading.entities
    growth = sum(content.count(f"&{name};".encode()) * len(entities[name]) for name in entities)
    if len(content) + growth > MAX_RDF_BYTES:
        raise LimitError(f"{path} grows past {MAX_RDF_BYTES:,} bytes by its entities. Remove them.")
    start, end = reading.doctype
    start = content.rindex(b"<!DOCTYPE", 0, start)
    declared = "".join(f'<!ENTITY {name} "{text}">' for name, text in entities.items())
    lines = b"\n" * content.count(b"\n", start, end)
    return b"".join(
        [content[:start], f"<!DOCTYPE RDF [{declared}]>".encode(), lines, content[end:]]
    )


def xml_prefixes(content: bytes) -> dict[str, str]:
    """The namespaces that checked XML declares near its start."""
    attributes: dict[str, str] = {}
    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = lambda _, found: attributes.update(found | attributes)
    parser.Parse(content[:_START], False)
    return {name[6:]: iri for name, iri in attributes.items() if name.startswith("xmlns:")}


class _Reading:
    def __init__(self, path: Path) -> None:
        self.entities: dict[str, str] = {}
        self.doctype: tuple[int, int] | None = None
        self._path = path
        self._parser = expat.ParserCreate("utf-8", intern=None)

    def read(self, content: bytes) -> None:
        parser, depth = self._parser, 0

        def start(_name: str, _attributes: object) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_NESTING:
                raise LimitError(
                    f"{self._place}: elements are nested more than {MAX_NESTING} deep, which is "
                    "the limit. Save the file as Turtle, or without nesting."
                )

        def end(_name: str) -> None:
            nonlocal depth
            depth -= 1

        parser.ordered_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.StartDoctypeDeclHandler = parser.EndDoctypeDeclHandler = self._in_doctype
        parser.EntityDeclHandler = self._declare
        try:
            parser.Parse(content, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if depth and cause in ("no element found", "unclosed token"):
                cause = "the file ends too early"
            raise SyntaxError(cause, (None, error.lineno, None, None)) from None

    @property
    def _place(self) -> str:
        return f"{self._path}, line {self._parser.CurrentLineNumber}"

    def _in_doctype(self, *_: object) -> None:
        position = self._parser.CurrentByteIndex
        self.doctype = (self.doctype[0] if self.doctype else position, position + 1)

    def _declare(self, name: str, parameter: bool, text: str | None, *_: object) -> None:
        if text is None:
            raise InputError(
                f'{self._place}: the entity "{name}" is external, and no other file or address '
                "is ever read. Put its text in its place."
            )
        if parameter:
            return
        inner = [used for used in _REFERENCE.findall(text) if used not in _PREDEFINED]
        if "<" in text or not self.entities.keys() >= set(inner):
            raise InputError(
                f'{self._place}: the entity "{name}" holds markup, or a nested entity that is not '
                "declared before it. Put its text in its place."
            )
        length = len(_REFERENCE.sub("", text)) + sum(len(self.entities[used]) for used in inner)
        if length > MAX_ENTITY_LENGTH:
            raise LimitError(
                f'{self._place}: the entity "{name}", with any nested in it, is longer than the '
                f"limit of {MAX_ENTITY_LENGTH:,} characters. Put its text in its place."
            )
        text = _REFERENCE.sub(lambda found: self.entities.get(found[1], found[0]), text)
        self.entities[name] = text.replace('"', "&quot;").replace(">", "&gt;").replace("\n", " ")
