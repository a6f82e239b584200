"""The command that shows what is left to translate."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, print_text
from skoscope.errors import InputError

if TYPE_CHECKING:
    from skoscope.service.translation.translations import (
        LanguageProgress,
        Translation,
        Translations,
        Wording,
    )

app = typer.Typer()

_ON_SCREEN = 50
_STATES = {"missing": "no label", "missing-notes": "notes missing"}


class State(StrEnum):
    MISSING = "missing"
    MISSING_NOTES = "missing-notes"
    CHANGED = "changed"
    ALL = "all"


@app.command()
def translations(
    target: Annotated[
        str | None, typer.Argument(help="The language to translate into, such as de.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language to translate from.")
    ] = None,
    state: Annotated[State, typer.Option(help="Which concepts to list.")] = State.ALL,
    branch: Annotated[
        str | None, typer.Option(metavar="CONCEPT", help="Only this concept and all below it.")
    ] = None,
    offset: Annotated[int, typer.Option(min=0, help="How many concepts to skip.")] = 0,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"By default {_ON_SCREEN} in a table, else all.")
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show each language's progress, or list the concepts of one beside their source."""
    if target is None and (state != State.ALL or offset or limit):
        raise InputError("Name the language whose concepts to list, as in: translations de")
    with opened(workspace, neo4j) as session:
        if target is None:
            progress = session.translation_progress(
                source=source, branch=branch, thesaurus=thesaurus
            )
            emit(progress, format, _print_progress)
            return
        result = session.translations(
            target,
            source=source,
            state=state.value,
            branch=branch,
            offset=offset,
            limit=limit or (_ON_SCREEN if format == Format.TABLE else None),
            thesaurus=thesaurus,
        )
    emit(result, format, _print_list, [_row(item) for item in result.items])


def _print_progress(progress: list["LanguageProgress"]) -> None:
    print_table(
        ["Language", "Translated", "Share", "No label", "Notes missing", "Source changed"],
        [
            [
                each.language,
                each.translated,
                f"{100 * each.translated // max(each.concepts, 1)}%",
                each.missing,
                each.missing_notes,
                each.changed,
            ]
            for each in progress
        ],
    )


def _print_list(result: "Translations") -> None:
    rows = [[item.label, _labels(item.target, "preferred"), _work(item)] for item in result.items]
    print_table([result.source or "Concept", result.target, "To do"], rows)
    if len(rows) < result.total:
        print_text(f"\nThese are {len(rows):,} of {result.total:,}. See more with --limit.")


def _row(item: "Translation") -> dict[str, str]:
    row = {"uri": item.uri}
    for side, wording in ("source", item.source), ("target", item.target):
        row[f"{side}_label"] = _labels(wording, "preferred")
        row[f"{side}_synonyms"] = _labels(wording, "alternative")
        row[f"{side}_notes"] = " | ".join(f"{note.kind}: {note.text}" for note in wording.notes)
    return row | {"to_do": _work(item)}


def _labels(wording: "Wording", kind: str) -> str:
    return " | ".join(label.text for label in wording.labels if label.kind == kind)


def _work(item: "Translation") -> str:
    from skoscope.model.vocabulary import in_words

    changes = [
        f'the source label was "{", ".join(change.before)}"'
        if change.kind == "preferred"
        else f"the source's {in_words(change.kind)} changed in revision {change.revision}"
        for change in item.changes
    ]
    return "; ".join([*(_STATES[state] for state in item.states if state in _STATES), *changes])
