"""Messages that name options as data, so that each interface can spell them in its own way."""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter
from typing import LiteralString, Self


@dataclass(frozen=True)
class Option:
    keyword: str
    """As in Python."""
    off: bool = False
    """For a switch that is on by default: the message speaks of turning it off."""

    def __str__(self) -> str:
        return f"`{self.keyword}=False`" if self.off else f"`{self.keyword}`"


Spelling = Callable[[Option], str]


class Message(str):
    """Text and options. As a string it has Python's keywords.

    `+`, `str` and pickling keep the options, and so does `str(error)`. An f-string loses them.
    """

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(
            each for part in parts for each in (part.parts if isinstance(part, Message) else [part])
        )
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[str | Option, ...]]:
        return type(self), self.parts

    def removeprefix(self, prefix: str, /) -> "Message":
        first, *rest = self.parts
        return Message(first.removeprefix(prefix), *rest) if isinstance(first, str) else self


def with_options(template: LiteralString) -> Message:
    """Each pair of braces holds an option. Join a user's text to it with `+`.

    >>> "a.csv has no text. " + with_options("Name {text_columns}, or use {subjects=False}.")
    'a.csv has no text. Name `text_columns`, or use `subjects=False`.'
    """
    parts: list[str | Option] = []
    for text, field, _, _ in Formatter().parse(template):
        parts.append(text)
        if field:
            parts.append(Option(field.removesuffix("=False"), off=field.endswith("=False")))
    return Message(*parts)


def spelled(text: str, spelling: Spelling) -> str:
    """A message as plain text, with an interface's names for its options. Other text stays."""
    if not isinstance(text, Message):
        return text
    return "".join(part if isinstance(part, str) else spelling(part) for part in text.parts)
