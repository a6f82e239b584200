"""A thesaurus's schemes, groups and classes, which only its statements tell."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, apart_from, strings, union
from skoscope.loaders.skos.groups import GROUP_CLASSES, group_links
from skoscope.loaders.skos.interpreting import TOPS
from skoscope.loaders.skos.labels import label_literals, texts
from skoscope.loaders.skos.outline import retired_in
from skoscope.model.arrays import Flags
from skoscope.model.thesaurus import LabelKind, language_code
from skoscope.model.vocabulary import RDF, RDFS, SKOS
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

CONCEPT = SKOS + "Concept"


class Arrangement:
    def __init__(self, session: Session, revision: Revision) -> None:
        lookup = Lookup(revision.statement_index.statements)
        self._name, self._thesaurus = revision.name, revision.thesaurus
        uris, retired = revision.thesaurus.uris, retired_in(lookup)
        self._tops = lookup.relation(*TOPS)
        self._placed = pa.concat_tables(
            [lookup.links(*lookup.family(SKOS + "inScheme")), self._tops]
        )
        schemes = union(lookup.instances(SKOS + "ConceptScheme"), self._tops["object"])
        sizes = {
            r["values"]: r["counts"] for r in self._placed["object"].value_counts().to_pylist()
        }
        self.schemes: list[str] = sorted(schemes.to_pylist(), key=lambda s: (-sizes.get(s, 0), s))
        """The largest first."""
        links = group_links(lookup, lookup.subjects, retired)
        groups = union(apart_from(lookup.instances(*GROUP_CLASSES), retired), links["object"])
        self.groups: list[str] = groups.sort().to_pylist()
        self.members = _by(links, "object", "subject")
        typed = lookup.links(RDF + "type")
        self._typed = typed.filter(pc.is_in(typed["subject"], union(uris, groups)))
        self._types = _by(
            self._typed.filter(pc.not_equal(self._typed["object"], CONCEPT)), "subject", "object"
        )
        self._groups = set(self.groups)
        classes = union(strings([CONCEPT]), self._typed["object"])
        self.classes: list[str] = classes.to_pylist()
        self.superclasses = _by(lookup.links(RDFS + "subClassOf"), "subject", "object")
        named = union(schemes, groups, classes)
        titles = texts(label_literals(lookup, LabelKind.PREFERRED), named).drop_null()
        self._titles: dict[str, dict[str, str]] = defaultdict(dict)
        for row in titles.sort_by("text").to_pylist():
            self._titles[named[row["concept"]].as_py()].setdefault(row["language"], row["text"])

    def titles(self, uri: str) -> dict[str, str]:
        """By language."""
        return self._titles.get(uri, {})

    def title(self, uri: str, language: str | None) -> str | None:
        """Of a scheme, group or class. It is in another language if need be."""
        titles = self.titles(uri)
        order = language_code(language or ""), "", *self._thesaurus.languages, *titles
        return next((titles[code] for code in order if code in titles), None)

    def name(self, language: str | None) -> str:
        """The thesaurus's title, or else its name in the workspace."""
        return (self.schemes and self.title(self.schemes[0], language)) or self._name

    def is_group(self, uri: str) -> bool:
        return uri in self._groups

    def types(self, uri: str) -> list[str]:
        return [*([] if self.is_group(uri) else [CONCEPT]), *self._types.get(uri, ())]

    def of_types(self, classes: list[str]) -> Flags:
        return self._flags(self._typed, classes) | (CONCEPT in classes)

    def in_schemes(self, schemes: list[str]) -> Flags:
        return self._flags(self._placed, schemes)

    def in_group(self, group: str) -> Flags:
        return self._among(strings(self.members.get(group, [])))

    def tops(self, scheme: str | None) -> list[int]:
        """Those that the scheme names. Failing that, those of its concepts that have no parent."""
        flags = self._flags(self._tops, [scheme] if scheme else self.schemes[:1])
        if not flags.any():
            flags = self._thesaurus.parents.lengths == 0
            if scheme and self.schemes != [scheme]:
                flags &= self.in_schemes([scheme])
        return list(np.flatnonzero(flags).tolist())

    def _flags(self, links: pa.Table, objects: list[str]) -> Flags:
        return self._among(links["subject"].filter(pc.is_in(links["object"], strings(objects))))

    def _among(self, uris: pa.Array) -> Flags:
        return np.asarray(pc.is_in(self._thesaurus.uris, uris.unique()))


@derived
def arrangement(session: Session, revision: Revision) -> Arrangement:
    return Arrangement(session, revision)


def _by(links: pa.Table, key: str, value: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for first, second in sorted(
        {*zip(links[key].to_pylist(), links[value].to_pylist(), strict=True)}
    ):
        found.setdefault(first, []).append(second)
    return found
