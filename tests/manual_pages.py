"""The examples in the manual's pages."""

import re
import shlex
from itertools import takewhile
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```|(?<=\n\n)((?:    [^\n]+\n)+)", re.S | re.M)
_COMMAND = re.compile(r"(?:^ *|\$ |\| |bin/|skoscope )(skoscope (?!skoscope).*)")


def examples(page):
    """Each `skoscope` line as ("command", line), and other blocks as (language, text)."""
    for language, fenced, indented in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if language not in ("sh", "console", ""):
            yield language, fenced
            continue
        for line in (fenced or indented).replace("\\\n", " ").splitlines():
            if found := _COMMAND.search(line):
                yield "command", found[1]


def mentioned_commands(page):
    """Those within a sentence or a table."""
    found = re.findall(r"`(skoscope [a-z][^`]*)`", page.read_text(encoding="utf-8"))
    return [line for line in found if "…" not in line]


def arguments(line):
    """Without the program's name, a comment and redirections."""
    words = shlex.split(line, comments=True)[1:]
    return list(takewhile(lambda word: word not in ("<", ">", "|"), words))
