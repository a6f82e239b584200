"""One check's flaws, made into findings."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.checked import FLAW_SCHEMA, Section, StatedFix
from skoscope.model.checks import Severity
from skoscope.service.checks.catalogue import Check
from skoscope.service.checks.statements import Flaw
from skoscope.service.checks.structure import GraphSurvey


def sections_of(survey: GraphSurvey, check: Check) -> Iterator[Section]:
    """What the check finds, in the order of the resources. Minor flaws are set apart."""
    tables, rows, fixes = [], [], list[StatedFix]()
    for flaw in check.find(survey):
        if not isinstance(flaw, Flaw):
            tables.append(flaw)
            continue
        if fix := _possible_fix(survey, flaw):
            fixes.append(fix)
        rows.append((list(flaw.resources), *flaw[1:4], len(fixes) - 1 if fix else None))
    tables.append(pa.Table.from_struct_array(pa.array(rows, pa.struct(FLAW_SCHEMA))))
    if not (tables := [table for table in tables if len(table)]):
        return
    flaws = pa.concat_tables(tables)
    flaws = flaws.take(_order(flaws))
    parts = [(check.severity, flaws)]
    if check.severity != Severity.INFO:
        minor = flaws["minor"]
        parts = [
            (check.severity, flaws.filter(pc.invert(minor))),
            (Severity.INFO, flaws.filter(minor)),
        ]
    for severity, part in parts:
        if len(part):
            yield Section(check.name, severity, check.remedy, part.combine_chunks(), fixes)


def _order(flaws: pa.Table) -> pa.Array:
    keys = {"resources": pc.binary_join(flaws["resources"], "\0"), "message": flaws["message"]}
    return pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys])


def _possible_fix(survey: GraphSurvey, flaw: Flaw) -> StatedFix | None:
    """The flaw's fix, unless it names something that no edit can."""
    if not flaw.fix:
        return None
    words, edits = flaw.fix
    named = (vars(edit).get(key) for edit in edits for key in ("concept", "parent", "other"))
    if not survey.editable.issuperset(filter(None, named)):
        return None
    return words, tuple(edit.to_json() for edit in edits)
