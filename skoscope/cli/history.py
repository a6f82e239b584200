"""A thesaurus's history: revisions, undo, releases and changes made in Neo4j."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    AuthorOption,
    Format,
    FormatOption,
    Neo4jOption,
    ReasonOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, print_text, printable

if TYPE_CHECKING:
    from skoscope.service.history.change_descriptions import Difference
    from skoscope.service.history.history import Revised
    from skoscope.service.history.neo4j_sync.sync import Synced

app = typer.Typer()


_NOTES = "Write the release notes to this .md or .html file. Give it twice for both."
_CHANGES_SHOWN = 50
_OUTCOMES = {
    "unchanged": "Neo4j holds revision {} as it is. There is nothing to take in.",
    "refilled": "Neo4j holds revision {} again. Nothing was taken in.",
    "taken in": "The changes made in Neo4j are revision {}.",
    "discarded": "Neo4j holds revision {} again. Any changes made there are gone.",
    "ready": "Nothing was saved. sync would need no confirmation.",
    "waiting": "Nothing was saved. These changes wait for --confirm or --discard.",
}


@app.command()
def history(
    concept: Annotated[str | None, typer.Argument(help="Show only this concept's changes.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The number of revisions.")] = 20,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show who changed a thesaurus or a concept, when, why and how, the newest first."""
    with opened(workspace, neo4j) as session:
        found = session.history(concept, limit=limit, thesaurus=thesaurus)
    if format == Format.CSV:
        emit([row for revised in found for row in _rows(revised)], format)
    else:
        emit(found, format, _print_revisions)


@app.command()
def undo(
    revision: Annotated[int | None, typer.Argument(help="The latest by default.")] = None,
    reason: ReasonOption = None,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Revert a revision as a new one. Later revisions stay in force."""
    with opened(workspace, neo4j) as session:
        done = session.undo(revision, reason=reason, author=author, thesaurus=thesaurus)
    emit(done, format, lambda done: _print_revisions([done]))


@app.command()
def release(
    name: Annotated[
        str | None, typer.Argument(help="The new release's name. Leave it out to list releases.")
    ] = None,
    revision: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="The latest by default.")
    ] = None,
    notes: Annotated[list[Path] | None, typer.Option(metavar="FILE", help=_NOTES)] = None,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Name a revision as a release, or list the releases."""
    if name is None and (revision is not None or author or notes):
        raise typer.BadParameter("Give the release a name.")
    with opened(workspace, neo4j) as session:
        result = (
            session.releases(thesaurus=thesaurus)
            if name is None
            else session.release(
                name, revision=revision, author=author, notes=notes or (), thesaurus=thesaurus
            )
        )
    emit(result, format)


@app.command()
def release_notes(
    name: Annotated[str | None, typer.Argument(help="A release. The latest by default.")] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="RELEASE", help="The release to compare with; the previous one by default."
        ),
    ] = None,
    out: Annotated[list[Path] | None, typer.Option(metavar="FILE", help=_NOTES)] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language in which to name concepts.")
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Write the notes of a release that has been named, or print them as Markdown."""
    with opened(workspace, neo4j) as session:
        notes = session.release_notes(
            name, since=since, out=out or (), language=language, thesaurus=thesaurus
        )
    text = "".join(f"Wrote {file}.\n" for file in out) if out else notes.markdown()
    rows = [{"section": s.title, **vars(entry)} for s in notes.sections for entry in s.entries]
    emit(notes, format, lambda _: print(*map(printable, text.splitlines()), sep="\n"), rows)


@app.command()
def sync(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the changes.")] = False,
    confirm: Annotated[
        bool,
        typer.Option("--confirm", help="Also accept large deletions. Invalid changes are dropped."),
    ] = False,
    discard: Annotated[
        bool, typer.Option("--discard", help="Drop all the changes made in Neo4j.")
    ] = False,
    reason: ReasonOption = None,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Take changes made directly in Neo4j in as one revision."""
    with opened(workspace, neo4j) as session:
        synced = session.sync(
            confirm=confirm,
            discard=discard,
            dry_run=dry_run,
            reason=reason,
            author=author,
            thesaurus=thesaurus,
        )
    emit(synced, format, _print_synced)


def _rows(revised: "Revised") -> list[dict[str, object]]:
    """One for each change, so that a spreadsheet can filter them."""
    about = {name: value for name, value in vars(revised).items() if name != "changes"}
    return [about | vars(change) for change in revised.changes] or [about]


def _print_revisions(revisions: Sequence["Revised"]) -> None:
    for position, one in enumerate(revisions):
        releases = "".join(f", release {name}" for name in one.releases)
        heading = f"Revision {one.revision}{releases}: {one.kind} by {one.author}, {one.time}"
        heading += f" (undone in revision {one.undone_in})" if one.undone_in else ""
        print_text("\n" * bool(position) + heading, "bold")
        lines = [f"  {change.describe()}" for change in one.changes[:_CHANGES_SHOWN]]
        if not 0 < len(one.changes) <= _CHANGES_SHOWN:
            lines = [*lines[:5], f"  {'… in all ' * bool(lines)}{one.summary}"]
        print_text("\n".join([one.reason, *lines]))


def _print_synced(synced: "Synced") -> None:
    if synced.changes:
        print_table(["Concept", "What", "Before", "After"], _cells(synced.changes[:_CHANGES_SHOWN]))
    if (more := len(synced.changes) - _CHANGES_SHOWN) > 0:
        print_text(f"… and {more:,} more, which --format json lists.")
    print_text(_OUTCOMES[synced.outcome].format(synced.revision))


def _cells(changes: Sequence["Difference"]) -> list[list[str]]:
    return [[c.label, c.what, "; ".join(c.before), "; ".join(c.after)] for c in changes]
