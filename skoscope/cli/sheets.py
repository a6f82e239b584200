"""`edit apply` for a table."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from skoscope.cli.options import Format, opened
from skoscope.cli.output import emit, print_fields, print_table, print_text, warn
from skoscope.cli.proposals import queued_in_words
from skoscope.model.wording import counted

if TYPE_CHECKING:
    from skoscope.service.sheets.apply import AppliedSheet

_SHOWN = 100


def apply_sheet(
    file: Path,
    *,
    dry_run: bool,
    preview: str | None,
    reason: str | None,
    format: Format,
    workspace: Path | None,
    neo4j: str | None,
    **options: Any,
) -> None:
    with opened(workspace, neo4j) as session:
        dry_run = dry_run or preview is not None
        result = session.apply_sheet(file, dry_run=dry_run, reason=reason or "", **options)
        if preview is not None and result.edits:
            from skoscope.cli.preview import print_preview

            effect = session.preview(*result.edits, corpus=preview, thesaurus=result.thesaurus)
            for warning in result.warnings:
                warn(warning)
            emit(effect, format, print_preview)
            return
    emit(result, format, _print_applied, result.changes)


def _print_applied(result: "AppliedSheet") -> None:
    if not result.changes:
        print_text(
            f"No change in {counted(result.rows, 'row')}, compared with revision "
            f"{result.based_on} of {result.thesaurus}. Nothing was saved."
        )
        return
    print_table(
        ["Row", "Concept", "Column", "Removed", "Added"],
        [
            [
                str(change.row),
                change.label + " (new)" * (change.uri is None),
                change.column,
                "\n".join(change.removed),
                "\n".join(change.added),
            ]
            for change in result.changes[:_SHOWN]
        ],
    )
    if (more := len(result.changes) - _SHOWN) > 0:
        print_text(f"And {counted(more, 'more cell')}. To list them all, use --format csv.")
    changed = result.changed_rows - result.new_rows
    print_text("")
    print_fields(
        [
            ("Rows", f"{result.rows:,} read, {changed:,} changed, {result.new_rows:,} new"),
            ("Compared with", f"revision {result.based_on} of {result.thesaurus}"),
            *(("Created", f"{new.label} <{new.uri}>") for new in result.created[:_SHOWN]),
            ("Result", _outcome(result)),
        ]
    )


def _outcome(result: "AppliedSheet") -> str:
    if result.saved:
        return f"Saved as revision {result.revision}."
    if result.queued:
        return f"Proposals: {queued_in_words(result.queued)}. See them with: proposals list"
    return "Nothing was saved."
