"""The text of a Markdown document, without its markup."""

import html
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from skoscope.loaders.lines import whole_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n([\w-]+ *[:=].*?\n)(?:\1|\.\.\.) *(?:\n|\Z)", re.S)
_FIELD = re.compile(
    r"^(title|abstract|summary|description) *[:=] *(?:[|>][+-]?)?(.*(?:\n[ \t]+\S.*)*)", re.M
)
_TAG = re.compile(r"<[^<>]*>")


def read_markdown(path: Path) -> tuple[str, str]:
    """The text and the title. Of the front matter, only the title and the summary are text."""
    source, fields = whole_text(path), {}
    if front := _FRONT_MATTER.match(source):
        fields = {name: " ".join(v.split()).strip("\"'") for name, v in _FIELD.findall(front[2])}
        source = source[front.end() :]
    tokens = _parser().parse(source)
    blocks = ["".join(_pieces(token)).strip() for token in tokens]
    headings = (blocks[at + 1] for at, token in enumerate(tokens) if token.tag == "h1")
    title = fields.get("title") or next(headings, "")
    front_texts = [text for text in fields.values() if text not in blocks]
    return "\n\n".join(filter(None, front_texts + blocks)), title


def _pieces(token: "Token") -> Iterator[str]:
    if token.children:
        for child in token.children:
            yield from _pieces(child)
    elif token.type in ("softbreak", "hardbreak"):
        yield "\n"
    elif token.type.startswith("html"):
        yield html.unescape(_TAG.sub(" ", token.content))
    else:
        yield token.content


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
