"""What files call the relations of mappings, and the mappings of one file as they are found."""

from collections import Counter
from pathlib import Path

from skoscope.errors import InputError
from skoscope.model.mappings import ConceptMapping, MappingSet
from skoscope.model.thesaurus import MAPPINGS, Concept
from skoscope.model.vocabulary import OWL, local_name
from skoscope.model.wording import counted, listed

SYMBOLS = {"exactMatch": "=", "broadMatch": "<", "narrowMatch": ">"}
"""Those of the Alignment format, in which `a < b` says that b is the broader concept."""
OWL_EQUIVALENCES = (OWL + "sameAs", OWL + "equivalentClass")

_OTHER_NAMES = {
    "exactMatch": ("sameAs", "equivalentClass", "equivalence", "EquivRelation"),
    "broadMatch": ("broader", "subClassOf", "SubsumedRelation"),
    "narrowMatch": ("narrower", "superClassOf", "SubsumeRelation"),
}
_RELATIONS = {
    name.lower(): relation
    for relation in MAPPINGS
    for name in (relation, relation.removesuffix("Match"), *_OTHER_NAMES.get(relation, ()))
} | {symbol: relation for relation, symbol in SYMBOLS.items()}


def relation_named(name: str) -> str | None:
    """
    >>> [relation_named(n) for n in ("skos:broadMatch", "Exact match", ">", "owl:disjointWith")]
    ['broadMatch', 'exactMatch', 'narrowMatch', None]
    """
    word = name if name in _RELATIONS else local_name(name.strip("<>")).rpartition(".")[2]
    return _RELATIONS.get(word.lower().replace(" ", "").replace("_", ""))


class Collector:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._mappings: dict[tuple[str, str, str], ConceptMapping] = {}
        self._left_out: Counter[str] = Counter()
        self._relations: Counter[str] = Counter()

    def add(self, first: Concept, name: str, second: Concept, score: float | None = None) -> None:
        if relation := relation_named(name):
            mapping = ConceptMapping(first, second, relation, score)
            self._mappings.setdefault(mapping.triple, mapping)
        else:
            self._relations[f'"{name[:60]}"'] += 1

    def leave_out(self, why: str) -> None:
        self._left_out[why] += 1

    def score(self, text: str, place: str) -> float | None:
        """A number from 0 to 1, which a spreadsheet may have given a comma or a per cent sign."""
        if not text:
            return None
        try:
            value = float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
        except ValueError:
            value = -1
        if not 0 <= value <= 1:
            raise InputError(
                f'{self._path}, {place}: "{text[:40]}" is no confidence. '
                "Write a number from 0 to 1."
            )
        return value

    def result(self) -> MappingSet:
        reasons = dict(self._left_out)
        if others := self._relations:
            reasons[f"whose relation SKOS does not have: {listed([*others], 3)}"] = others.total()
        warnings = (
            f"Left out {counted(count, 'mapping')} of {self._path.name} {why}."
            for why, count in reasons.items()
        )
        return MappingSet([*self._mappings.values()], tuple(warnings))
