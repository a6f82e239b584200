"""Release notes: what a thesaurus's users are told of a release."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from skoscope.model.results import Result

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


@dataclass(frozen=True)
class Entry:
    uri: str
    heading: str
    """The notation and the label."""
    lines: tuple[str, ...]

    @property
    def address(self) -> str | None:
        """Only a web address becomes a link."""
        on_the_web = self.uri.startswith(("http://", "https://"))
        return quote(self.uri, safe="/:?#@!$&'*+,;=%") if on_the_web else None


@dataclass(frozen=True)
class Section:
    title: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class ReleaseNotes(Result, table="sections"):
    title: str
    summary: tuple[str, ...]
    sections: tuple[Section, ...]

    def markdown(self) -> str:
        return "\n".join(self._lines()) + "\n"

    def _lines(self) -> Iterator[str]:
        yield from (f"# {_escaped(self.title)}", "", " ".join(map(_escaped, self.summary)))
        if self.sections:
            yield ""
            yield from (f"- {s.title}: {len(s.entries):,}" for s in self.sections)
        for section in self.sections:
            yield from ("", f"## {section.title}", "")
            for entry in section.entries:
                heading, address = _escaped(entry.heading), entry.address
                link = address and address.replace("&", "\\&")
                yield f"- [{heading}]({link})" if link else f"- {heading}"
                yield from (f"  - {_escaped(line)}" for line in entry.lines)


def _escaped(text: str) -> str:
    r"""On one line, and with nothing that Markdown would read as its own.

    >>> print(_escaped("1. *Dogs*\n<b>"))
    1\. \*Dogs\* \<b\>
    """
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
