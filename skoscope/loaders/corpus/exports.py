"""The tables that reference managers, databases and repositories export, told by their headers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from skoscope.loaders.corpus.headings import Heading, Kind, heading
from skoscope.loaders.tables import column_key


@dataclass(frozen=True)
class Export:
    """Names are separated by commas, the preferred one first. Other columns are metadata."""

    tool: str
    marks: tuple[str, ...]
    """A header has all the names in one of these."""
    ids: str
    titles: str
    summaries: str
    subjects: str
    renamed: Mapping[str, str] = field(default_factory=dict)

    def heading(self, name: str) -> Heading:
        key = column_key(name)
        kinds = Kind.ID, Kind.TITLE, Kind.SUMMARY, Kind.SUBJECTS
        groups = self.ids, self.titles, self.summaries, self.subjects
        for kind, names in zip(kinds, map(_keys, groups), strict=True):
            if key in names:
                return Heading(key, kind, names.index(key))
        added = heading(name)  # by someone who went on to work with the export
        if added.kind in (Kind.BODY, Kind.SUBJECTS, Kind.UNKNOWN):
            return added._replace(rank=added.rank + len(self.subjects))
        return Heading(key, Kind.OTHER)


def _keys(names: str) -> list[str]:
    return [column_key(name) for name in names.split(", ")]


_EXPORTS = (
    Export(
        "Zotero",
        ("Key, Item Type", "Abstract Note, Manual Tags"),
        *("Key", "Title", "Abstract Note", "Manual Tags, Automatic Tags"),
        {"Publication Year": "year", "Publication Title": "journal"},
    ),
    Export(
        "Scopus",
        ("EID, Title", "Title, Author Keywords, Index Keywords", "Title, Source title, Cited by"),
        *("EID", "Title", "Abstract", "Index Keywords, Indexed Keywords, Author Keywords"),
        {"Year": "year", "Source title": "journal", "Language of Original Document": "language"},
    ),
    Export(
        "Lens",
        ("Lens ID, Title",),
        *("Lens ID", "Title", "Abstract", "MeSH Terms, Keywords, Fields of Study"),
        {"Publication Year": "year", "Source Title": "journal"},
    ),
    Export(
        "OpenAlex",
        ("display_name, publication_year", "id, display_name, abstract", "id, cited_by_count"),
        *("id", "title, display_name", "abstract"),
        "mesh.descriptor_name, mesh.descriptor_ui, mesh, keywords.display_name, keywords.keyword, "
        "keywords, concepts.display_name, concepts, topics.display_name, topics, "
        "primary_topic.display_name",
        {"publication_year": "year", "primary_location.source.display_name": "journal"},
    ),
    Export(
        "Web of Science",
        ("PT, TI", "TI, UT", "TI, AB"),
        *("UT", "TI", "AB", "MH, DE, ID"),
        {"PY": "year", "SO": "journal", "LA": "language", "DI": "DOI"},
    ),
    Export(
        "Web of Science",
        ("Article Title, Keywords Plus", "Article Title, UT (Unique WOS ID)"),
        *("UT (Unique WOS ID)", "Article Title", "Abstract", "Author Keywords, Keywords Plus"),
        {"Publication Year": "year", "Source Title": "journal"},
    ),
)
_DSPACE = re.compile(r"dc\.\w+")


def export_of(header: Sequence[str]) -> Export | None:
    keys = set(map(column_key, header))
    return next((e for e in _EXPORTS if any(keys.issuperset(_keys(m)) for m in e.marks)), None)


def tool_of(header: Sequence[str]) -> str:
    """DSpace needs no entry, as its columns have the names of Dublin Core."""
    if export := export_of(header):
        return export.tool
    return "DSpace" if {"id", "collection"} <= {*header} and any(map(_DSPACE.match, header)) else ""
