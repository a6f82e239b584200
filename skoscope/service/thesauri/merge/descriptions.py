"""One side of a conflict, in a maintainer's words."""

from collections import Counter, defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, strings
from skoscope.loaders.skos.labels import label_literals, literal_forms
from skoscope.model.equivalents import retires, standard_term
from skoscope.model.property_names import INVERSES, property_name
from skoscope.model.statements import Statement, Statements, rows_in
from skoscope.model.thesaurus import LabelKind
from skoscope.model.vocabulary import DCT, RDF, SKOS, local_name

Step = tuple[Statement, bool]
"""A statement, and whether it was added or else removed."""

_REPLACED_BY = DCT + "isReplacedBy"


def labels_of(uris: set[str], *sources: Statements) -> dict[str, str]:
    """In the thesaurus's leading language if they can be, and from the first source that can."""
    lookup = Lookup(pa.concat_tables(sources))
    named = pa.concat_tables([label_literals(lookup, LabelKind.PREFERRED), literal_forms(lookup)])
    counts = Counter(
        {r["values"]: r["counts"] for r in named["language"].value_counts().to_pylist()}
    )
    rows = rows_in(named.filter(pc.is_in(named["subject"], strings(uris))))
    labels: dict[str, str] = {}
    for uri, _, text, *_ in sorted(rows, key=lambda s: (-counts[s[4]], s[4] != "en", s[4])):
        labels.setdefault(uri, text)
    return labels


def retirement(uri: str, steps: set[Step], labels: dict[str, str]) -> tuple[str, ...]:
    """All else that such steps do follows from this."""
    added = [_turned(statement) for statement, was_added in steps if was_added]
    if not any(s[0] == uri and retires(s[1], s[2]) for s in added):
        return ("deletes it",)
    successors = _quoted({labels.get(s[2], s[2]) for s in added if s[:2] == (uri, _REPLACED_BY)})
    return (f"deprecates it in favour of {successors}" if successors else "deprecates it",)


def changes(uri: str, steps: set[Step], labels: dict[str, str]) -> tuple[str, ...]:
    values = defaultdict[tuple[str, str], tuple[set[str], set[str]]](lambda: (set(), set()))
    for statement, added in steps:
        subject, predicate, value, datatype, language = _turned(statement)
        if predicate == SKOS + "related" and value == uri:
            subject, value = value, subject
        shown = local_name(value) if predicate == RDF + "type" else labels.get(value, value)
        owner = "" if subject == uri else labels.get(subject, subject)
        what = (
            "related concept"
            if predicate == SKOS + "related"
            else property_name(predicate, language)
        )
        values[owner, what][added].add(value if datatype else shown)
    return tuple(_sentence(*key, *sides) for key, sides in sorted(values.items()))


def _sentence(owner: str, what: str, removed: set[str], added: set[str]) -> str:
    of, to, away = (f" {word} “{owner}”" * bool(owner) for word in ("of", "to", "from"))
    if removed and added:
        return f"changes the {what}{of} from {_quoted(removed)} to {_quoted(added)}"
    if added:
        return f"adds the {what} {_quoted(added)}{to}"
    return f"removes the {what} {_quoted(removed)}{away}"


def _turned(statement: Statement) -> Statement:
    subject, stated, value, datatype, language = statement
    if (predicate := standard_term(stated)) in INVERSES and not datatype:
        return value, INVERSES[predicate], subject, "", ""
    return subject, predicate, value, datatype, language


def _quoted(texts: set[str]) -> str:
    return ", ".join(f"“{' '.join(text.split())}”" for text in sorted(texts))
