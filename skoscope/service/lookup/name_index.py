"""Every text that leads to a concept, ready for many exact and near look-ups."""

from enum import IntEnum

import numpy as np
import pyarrow as pa

from skoscope.loaders.lookup import Lookup, strings
from skoscope.loaders.skos.labels import label_literals, texts
from skoscope.model.arrays import Flags, Indexes, Rows
from skoscope.model.texts import folded
from skoscope.model.thesaurus import LabelKind, column
from skoscope.retrieval.misspellings import Spellings
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


class NameKind(IntEnum):
    """How a text names a concept. The first three are the kinds of label."""

    PREFERRED = 0
    ALTERNATIVE = 1
    HIDDEN = 2
    DEPRECATED = 3
    NOTATION = 4
    IDENTIFIER = 5
    """The last part of the URI."""
    URI = 6


class NameIndex:
    """A row for each name, labels first. A deprecated concept's names are its replacements'."""

    def __init__(self, session: Session, revision: Revision) -> None:
        thesaurus = revision.thesaurus
        self.uris: list[str] = thesaurus.uris.to_pylist()
        self.nodes = {uri: node for node, uri in enumerate(self.uris)}
        self.replacements = {uri: self._current(revision, uri) for uri in revision.names.deprecated}
        labels, notations = thesaurus.labels, thesaurus.notations
        endings = revision.names.local_names
        parts = [
            _names(
                labels["text"],
                column(labels, "concept"),
                column(labels, "kind"),
                labels["language"],
            ),
            self._retired(session, revision),
            _names(notations["text"], column(notations, "concept"), NameKind.NOTATION),
            _names(endings, np.arange(len(endings)), NameKind.IDENTIFIER),
        ]
        table = pa.concat_tables(parts)
        self.texts = table["text"].combine_chunks()
        self.owners, self.ways = column(table, "concept"), column(table, "way")
        self.languages = table["language"].combine_chunks()
        self._keys, self._labels = folded(self.texts), len(parts[0]) + len(parts[1])
        coded = self._keys.dictionary_encode()
        self._codes = {key: code for code, key in enumerate(coded.dictionary.to_pylist())}
        self._rows = Rows.from_pairs(
            coded.indices.to_numpy(), np.arange(len(table)), len(self._codes)
        )

    def rows(self, key: str) -> list[int]:
        """Those whose folded text is the key."""
        return [] if (code := self._codes.get(key)) is None else self._rows[code].tolist()

    def identified(self, uri: str) -> list[int]:
        """The concept with this URI, or those that replace it."""
        return [self.nodes[uri]] if uri in self.nodes else self.replacements.get(uri, [])

    def spellings(self) -> Spellings:
        return Spellings(self._keys[: self._labels], self.owners)

    def flags(self, nodes: Indexes) -> Flags:
        """For each concept, whether it is among the nodes, of which one may be the virtual root."""
        flags = np.zeros(len(self.uris) + 1, bool)
        flags[nodes] = True
        return flags[:-1]

    def _current(self, revision: Revision, uri: str) -> list[int]:
        reached = [uri]
        for each in reached:
            _, after = revision.names.deprecated.get(each, ("", []))
            reached.extend(later for later in after if later not in reached)
        return [self.nodes[each] for each in reached if each in self.nodes]

    def _retired(self, session: Session, revision: Revision) -> pa.Table:
        """Their labels in all languages, which only the statements have."""
        replaced = [uri for uri, nodes in self.replacements.items() if nodes]
        named = {(revision.names.deprecated[uri][0], uri) for uri in replaced}
        if replaced:
            lookup = Lookup(revision.statement_index.having(replaced))
            for kind in LabelKind:
                found = texts(label_literals(lookup, kind), strings(replaced)).to_pylist()
                named |= {(row["text"], replaced[row["concept"]]) for row in found}
        rows = [
            (text, n) for text, uri in sorted(named) if text != uri for n in self.replacements[uri]
        ]
        owners = np.array([node for _, node in rows], np.int32)
        return _names(strings([text for text, _ in rows]), owners, NameKind.DEPRECATED)


@derived
def name_index(session: Session, revision: Revision) -> NameIndex:
    return NameIndex(session, revision)


@derived
def spellings(session: Session, revision: Revision) -> Spellings:
    return name_index(session, revision).spellings()


@derived
def first_notations(revision: Revision) -> dict[int, str]:
    rows = revision.thesaurus.notations.to_pydict()
    return dict(zip(reversed(rows["concept"]), reversed(rows["text"]), strict=True))


def _names(
    given: pa.Array, owners: Indexes, ways: Indexes | NameKind, languages: pa.Array | None = None
) -> pa.Table:
    columns = {
        "text": given,
        "concept": owners.astype(np.int32),
        "way": np.full(len(owners), ways, np.int8),
        "language": pa.repeat("", len(owners)) if languages is None else languages,
    }
    return pa.table(columns)
