"""A change in readable words: what each concept had before, and what it has after."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.equivalents import standard_term
from skoscope.model.property_names import FROM_THE_OTHER_END, INVERSES, property_name
from skoscope.model.statements import Change, Statement, rows_in
from skoscope.model.vocabulary import RDF, SKOSXL, local_name
from skoscope.service.edits.conventions import MODIFIED
from skoscope.service.edits.draft import LITERAL_FORM
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

XL_LABELS = {SKOSXL + name for name in ("prefLabel", "altLabel", "hiddenLabel")}


@dataclass(frozen=True)
class Difference:
    uri: str
    label: str
    what: str
    """Such as "preferred label (en)" or "parent"."""
    before: tuple[str, ...]
    """The values that went. Those that stayed are not listed."""
    after: tuple[str, ...]

    def describe(self) -> str:
        before, after = ("; ".join(values) or "none" for values in (self.before, self.after))
        return f"{self.label}, {self.what}: {before} → {after}"


def differences(
    session: Session,
    latest: Revision,
    change: Change,
    concept: str | None = None,
    language: str | None = None,
) -> tuple[Difference, ...]:
    """Resources go by their present labels, in the `language`.

    `concept` keeps what mentions that URI, and tells the usual links to it from its side.
    """
    sides = [rows_in(change.removed), rows_in(change.added)]
    sides = _with_plain_labels(session, latest, sides)
    everything = [*sides[0], *sides[1]]
    labels = _labels(latest, everything, language)
    values = defaultdict[tuple[str, str], list[set[str]]](lambda: [set(), set()])
    for side, statements in enumerate(sides):
        for subject, stated, value, datatype, tag in statements:
            predicate = standard_term(stated)
            if predicate == MODIFIED or concept not in (None, subject, value):
                continue
            if predicate in INVERSES and not datatype:
                subject, predicate, value = value, INVERSES[predicate], subject
            what = property_name(predicate, tag)
            if concept == value and not datatype and predicate in FROM_THE_OTHER_END:
                subject, what, value = value, FROM_THE_OTHER_END[predicate], subject
            shown = local_name(value) if predicate == RDF + "type" else labels.get(value, value)
            values[subject, what][side].add(value if datatype else shown)
    found = (
        Difference(uri, labels.get(uri, uri), what, tuple(sorted(before)), tuple(sorted(after)))
        for (uri, what), (before, after) in values.items()
    )
    return tuple(sorted(found, key=lambda d: (d.label, d.uri, d.what)))


def _with_plain_labels(
    session: Session, latest: Revision, sides: list[list[Statement]]
) -> list[list[Statement]]:
    """SKOS-XL labels as literals of the concepts that they name."""
    changed = [*sides[0], *sides[1]]
    resources = {s[2] for s in changed if s[1] in XL_LABELS}
    resources |= {s[0] for s in changed if s[1] == LITERAL_FORM}
    if not resources:
        return sides
    present = rows_in(latest.statements_about(resources))
    result = []
    for side in sides:
        known = [*present, *changed, *side]
        owners = {s[2]: s[:2] for s in known if s[1] in XL_LABELS}
        forms = {s[0]: s[2:] for s in known if s[1] == LITERAL_FORM}
        linked = {s[2] for s in side if s[1] in XL_LABELS} | {
            s[0] for s in side if s[1] == LITERAL_FORM
        }
        whole = linked & owners.keys() & forms.keys()
        rest = [s for s in side if s[0] not in whole and s[2] not in whole]
        result.append(rest + [(*owners[label], *forms[label]) for label in whole])
    return result


def _labels(
    latest: Revision, statements: Iterable[Statement], wanted: str | None
) -> dict[str, str]:
    """A concept that no longer exists is known by the label in these statements, if any."""
    labels, uris = {}, set()
    main = wanted or next(iter(latest.thesaurus.languages), "")
    for subject, predicate, value, datatype, language in statements:
        uris |= {subject} if datatype else {subject, value}
        if local_name(predicate) == "prefLabel" and (language == main or subject not in labels):
            labels[subject] = value
    retired = latest.names.deprecated
    labels |= {uri: retired[uri][0] for uri in uris & retired.keys()}
    current = pc.is_in(latest.thesaurus.uris, pa.array(uris, pa.string()))
    columns = (
        c.filter(current).to_pylist() for c in (latest.thesaurus.uris, latest.captions(wanted))
    )
    return labels | dict(zip(*columns, strict=True))
