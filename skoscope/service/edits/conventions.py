"""How a thesaurus's file says things, so that an edit says them in the same way."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, among, is_in
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.loaders.skos.settings import ALL_SCHEMES, recorded_settings
from skoscope.model.language_tags import covers
from skoscope.model.statement_index import StatementIndex
from skoscope.model.statements import Change, Statement, rows_in
from skoscope.model.thesaurus import MAPPINGS, Thesaurus
from skoscope.model.vocabulary import (
    DCT,
    ISOTHES,
    LOCAL,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SKOSXL,
    XSD,
)
from skoscope.service.state.cache import inheritable, inherited
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

TYPE, SUBCLASS = RDF + "type", RDFS + "subClassOf"
CREATED, MODIFIED = DCT + "created", DCT + "modified"
INVERSES = {
    "broader": "narrower",
    "broaderTransitive": "narrowerTransitive",
    "superOrdinate": "subordinateArray",
    "related": "related",
    "topConceptOf": "hasTopConcept",
    "isReplacedBy": "replaces",
}

_IN_SKOS = ("broader", "narrower", "related", "topConceptOf", "hasTopConcept", "inScheme")
_TRANSITIVE = ("broaderTransitive", "narrowerTransitive")
_NAMES = {
    SKOS: (*_IN_SKOS, *_TRANSITIVE, "member", "notation", *LABELS.values(), *NOTES, *MAPPINGS),
    ISOTHES: ("superOrdinate", "subordinateArray"),
    DCT: ("isReplacedBy", "replaces"),
}
_PROPERTIES = {
    **{name: namespace + name for namespace, names in _NAMES.items() for name in names},
    **{f"xl:{name}": SKOSXL + name for name in (*LABELS.values(), "literalForm")},
}


@dataclass(frozen=True)
class Conventions:
    families: dict[str, list[str]]
    """For each name, such as broader, the predicates that mean it; the standard one first."""
    uses: Counter[str]
    """How often each predicate is used of a concept."""
    ontology: bool
    """Whether the concepts are classes, with no SKOS concept among them."""
    both_ways: bool
    """Whether related links are stated in both directions."""
    closure: list[str]
    """Those of broaderTransitive and narrowerTransitive that the file states throughout."""
    types: list[str]
    schemes: list[str]
    tags: list[str]
    """The labels' language tags, the most frequent first."""
    notation_type: str
    dates: dict[str, tuple[str, bool]]
    """For dct:created and dct:modified where they are usual: the datatype, and if it has a time."""

    @classmethod
    def of(cls, index: StatementIndex, thesaurus: Thesaurus) -> Self:
        declared = Lookup(index.having(predicates=[RDFS + "subPropertyOf"]))
        families = {
            name: list(dict.fromkeys([predicate, *declared.family(predicate)]))
            for name, predicate in _PROPERTIES.items()
        }
        uris, usual = thesaurus.uris, thesaurus.uris.filter(thesaurus.assignable)
        telling = TYPE, SUBCLASS, CREATED, MODIFIED, *families["inScheme"], *families["notation"]
        lookup, uses = Lookup(index.having([LOCAL], predicates=telling)), index.uses()
        subclasses = lookup.links(SUBCLASS)
        uses[SUBCLASS] = len(among(subclasses["object"], uris))
        if uses[SUBCLASS]:
            families["broader"].append(SUBCLASS)

        def objects(links: pa.Table) -> Counter[str]:
            return _counts(links["object"].filter(is_in(links["subject"], usual)))

        in_skos = [p for name in _IN_SKOS[:5] for p in families[name] if p != SUBCLASS]
        ontology = not any(uses[p] for p in in_skos) and not len(lookup.instances(SKOS + "Concept"))
        types = [name for name, n in objects(lookup.links(TYPE)).items() if 2 * n > len(usual)]
        schemes = objects(lookup.links(*families["inScheme"]))
        chosen = recorded_settings(lookup).scheme
        stated = [*schemes] or lookup.instances(SKOS + "ConceptScheme").sort().to_pylist()
        dates = {}
        for predicate in CREATED, MODIFIED:
            dated = lookup.literals(predicate)
            dated = dated.filter(is_in(dated["subject"], uris))
            if 4 * len(dated) > len(uris):
                timed = "T" in dated["object"][0].as_py()
                dates[predicate] = dated["datatype"][0].as_py(), timed
        notations = lookup.literals(*families["notation"])
        untagged = notations["datatype"].filter(pc.equal(notations["language"], ""))
        return cls(
            families,
            uses,
            ontology,
            both_ways=sum(uses[p] for p in families["related"]) >= 0.75 * len(thesaurus.related),
            closure=[n for n in _TRANSITIVE if 2 * uses[SKOS + n] > len(thesaurus.broader)],
            types=types or [OWL + "Class" if ontology else SKOS + "Concept"],
            schemes=[chosen] if chosen and chosen != ALL_SCHEMES else stated,
            tags=list(_counts(thesaurus.labels["tag"])),
            notation_type=next(iter(_counts(untagged)), XSD + "string"),
            dates=dates,
        )

    def count(self, name: str) -> int:
        return max(self.uses[predicate] for predicate in self.families[name])

    def predicate(self, name: str) -> str:
        """The standard property, unless the file says it only in other ways."""
        standard = self.families[name][0]
        return (
            standard if self.uses[standard] else max(self.families[name], key=self.uses.__getitem__)
        )

    def usual(self, one: str, other: str) -> list[str]:
        """Of two ways to say a thing, those that the file takes; the first if it takes none."""
        most = max(self.count(one), self.count(other))
        return [name for name in (one, other) if 2 * self.count(name) > most] or [one]

    def link(self, subject: str, name: str, target: str) -> list[Statement]:
        forward = subject, self.predicate(name), target, "", ""
        if name not in INVERSES or (name == "related" and not self.both_ways):
            return [forward]
        backward = target, self.predicate(INVERSES[name]), subject, "", ""
        ways = self.usual(name, INVERSES[name])
        return [forward] * (name in ways) + [backward] * (INVERSES[name] in ways)

    def transitive_links(self, concept: str, ancestor: str) -> list[Statement]:
        ends = {"broaderTransitive": (concept, ancestor), "narrowerTransitive": (ancestor, concept)}
        return [(ends[name][0], SKOS + name, ends[name][1], "", "") for name in self.closure]

    def tag(self, language: str) -> str:
        """The tag that the file uses for a language, such as en-US for en."""
        same = [tag for tag in self.tags if covers(language, tag)]
        return next(iter(same), language)

    def stamp(self, predicate: str) -> tuple[str, str, str]:
        """The present as the object of a statement."""
        datatype, timed = self.dates.get(predicate, (XSD + "date", False))
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ" if timed else "%Y-%m-%d")
        return now, datatype, ""


def conventions_of(session: Session, revision: Revision) -> Conventions:
    """Edits keep to the habits, so these are learnt anew only after other kinds of revision."""
    return _learnt(session, revision)[1]


@inheritable
def _learnt(session: Session, revision: Revision) -> tuple[int, Conventions]:
    number = revision.entry.number
    if earlier := inherited(_learnt, session, revision):
        later = session.record.entries(revision.name, number - earlier[0])
        edited = all(entry.kind == "edit" for entry in later)
        if edited and not any(_alters_schemes(session.record.change(e), earlier[1]) for e in later):
            return number, earlier[1]
    return number, Conventions.of(revision.statement_index, revision.thesaurus)


def _alters_schemes(change: Change, known: Conventions) -> bool:
    """A scheme comes or goes, or concepts are placed in one for the first time."""
    unused = {SKOS + name for name in ("inScheme", "topConceptOf") if not known.count(name)}
    return any(
        statement[2] == SKOS + "ConceptScheme" or statement[1] in unused
        for statement in rows_in(change.added) + rows_in(change.removed)
    )


def _counts(values: pa.ChunkedArray) -> Counter[str]:
    """The most frequent first."""
    rows = sorted(values.value_counts().to_pylist(), key=lambda r: (-r["counts"], r["values"]))
    return Counter({row["values"]: row["counts"] for row in rows})
