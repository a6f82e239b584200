"""The concepts that a sheet's cells name: by URI, notation or label, also those of its new rows."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders.formats.edited_sheet import LINKS, Heading, SheetRow
from skoscope.loaders.formats.values import references_in
from skoscope.model.wording import listed
from skoscope.service.edits.labels import text_key
from skoscope.service.state.revision import Revision

_EXPLAINED = 50  # looking for the nearest labels takes long


def new_row(number: int) -> str:
    """What stands for a new concept in place of a URI, which never has a space."""
    return f"row {number}"


class LinkTargets:
    """A label or notation that the sheet brings in comes before the thesaurus's own."""

    def __init__(
        self, revision: Revision, rows: list[tuple[SheetRow, dict[Heading, list[str]]]]
    ) -> None:
        self._revision = revision
        self._in_sheet: dict[str, dict[str, int]] = defaultdict(dict)
        self._new_labels: dict[str, str] = {}
        self._failures: dict[str, str] = {}
        names = set()
        for row, cells in rows:
            target = row.uri or new_row(row.number)
            for (role, _), values in cells.items():
                if role in LINKS:
                    names.update(values)
                for value in values if role in ("prefLabel", "notation") else ():
                    self._in_sheet[text_key(value)][target] = row.number
                    if role == "prefLabel" and not row.uri:
                        self._new_labels.setdefault(target, value)
        names |= {part for name in names for part in references_in(name, lambda _: False)}
        names |= {part.strip() for name in names for part in name.split(",")}
        others = [name for name in names if revision.names.uri(name) not in self._labels]
        found = revision.names.candidates(pa.array(others, pa.string()))
        self._in_thesaurus = dict(zip(others, found, strict=True))

    @cached_property
    def _labels(self) -> dict[str, str]:
        revision = self._revision
        uris, captions = revision.thesaurus.uris.to_pylist(), revision.captions().to_pylist()
        retired = {uri: label for uri, (label, _) in revision.names.deprecated.items()}
        return retired | dict(zip(uris, captions, strict=True))

    def label(self, target: str) -> str:
        return self._new_labels.get(target) or self._labels.get(target) or target

    def names_in(self, line: str) -> Iterator[str]:
        return references_in(line, self._is_known)

    def _is_known(self, name: str) -> bool:
        in_thesaurus = name in self._labels or self._in_thesaurus.get(name)
        return bool(in_thesaurus) or text_key(name) in self._in_sheet

    def find(self, name: str) -> str:
        """A URI, or what stands for a new row."""
        if (uri := self._revision.names.uri(name)) in self._labels:
            return uri
        if len(rows := self._in_sheet.get(text_key(name), {})) > 1:
            numbers = listed([str(number) for number in rows.values()])
            raise InputError(f'"{name}" names the concepts of rows {numbers}. Use another name.')
        if rows:
            return next(iter(rows))
        if len(found := self._in_thesaurus.get(name, [])) == 1:
            return str(self._revision.thesaurus.uris[found[0]].as_py())
        if name not in self._failures and len(self._failures) < _EXPLAINED:
            self._failures[name] = str(self._revision.names.explain(name))
        brief = f'{"More than one" if found else "No"} concept is named "{name}". Give its URI.'
        raise InputError(self._failures.get(name, brief))
