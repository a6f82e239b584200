"""The commands that change a thesaurus in place. Each kind of edit gives one."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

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
from skoscope.cli.output import emit, print_fields
from skoscope.cli.proposals import emit_proposal
from skoscope.cli.sheets import apply_sheet
from skoscope.errors import InputError

if TYPE_CHECKING:
    from skoscope.model.edits import Edit
    from skoscope.service.edits.edit import Edited

_CONCEPT = "A URI, CURIE, notation or label."
_HELP = {
    **dict.fromkeys(["concept", "other", "parent", "into"], _CONCEPT),
    "collection": "The collection's URI, CURIE, notation or label.",
    "scheme": "The scheme's URI, CURIE or label.",
    "label": "Its preferred label.",
    "labels": "The preferred label of each new concept.",
    "parents": "A parent; repeat it for several. Without one, a top concept.",
    "old_parent": "The one parent to leave.",
    "replacement": "The concept to use instead.",
    "language": 'A tag such as en, or "" for none.',
    "uri": "A URI or CURIE.",
    "kind": "Which kind.",
    "text": "The whole text.",
    "old_text": "The whole text of the note to change.",
    "allow_duplicate": "Allow a preferred label that another concept has.",
    "relation": "exactMatch, closeMatch, broadMatch, narrowMatch or relatedMatch.",
    "replace": "Deprecate the concept in favour of its parts.",
    "lift": "Take it back.",
    "resource": "A scheme or a collection.",
    "member": "A concept or a collection.",
    "members": "A member; repeat it for several.",
    "before": "The member that it goes before.",
    "ordered": "Keep the members in an order.",
    "field": "Such as title, licence or publisher.",
}


class _Verbs(TyperGroup):
    """Makes a command only when it is asked for, so that the others start no later."""

    def list_commands(self, ctx: Any) -> list[str]:
        from skoscope.model.edits import Edit

        return ["start", *Edit.kinds(), "apply"]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from skoscope.model.edits import Edit

        kind, single = (
            Edit.kinds().get(cmd_name),
            typer.Typer(add_completion=False, rich_markup_mode=None),
        )
        if kind:
            own = [_parameter(field) for field in fields(kind)]
            summary = inspect.cleandoc(kind.__doc__ or "").replace("`", "")
            single.command(cmd_name, help=summary)(_command(own, lambda **values: [kind(**values)]))
        elif cmd_name == "apply":
            own = list(inspect.signature(_apply).parameters.values())[:-1]
            single.command(cmd_name, help=_apply.__doc__)(_with_shared_options(_apply, own))
        elif cmd_name == "start":
            single.command()(start)
        else:
            return None
        return typer.main.get_command(single)


app = typer.Typer()
app.add_typer(
    typer.Typer(cls=_Verbs, help="Change a thesaurus in place.", no_args_is_help=True), name="edit"
)


def start(
    name: Annotated[str, typer.Argument(help="The new thesaurus's name.")],
    label: Annotated[str, typer.Argument(help="Its first concept's label.")],
    language: Annotated[str, typer.Option(metavar="TAG", help="The label's language.")] = "en",
    namespace: Annotated[
        str | None, typer.Option(metavar="URI", help="What its URIs start with.")
    ] = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Start a thesaurus with its first concept."""
    with opened(workspace, neo4j) as session:
        result = session.start(name, label, language=language, namespace=namespace)
    emit(result, format, _print_edited)


def _apply(
    file: Annotated[
        Path,
        typer.Argument(
            help="An exported table (.xlsx, .csv or .tsv), a JSON list of edits, or JSON Lines."
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="For a table: show the differences; save nothing.")
    ] = False,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="For a workbook: the sheet to read.")
    ] = None,
    allow_duplicate: Annotated[
        bool, typer.Option("--allow-duplicate", help=_HELP["allow_duplicate"])
    ] = False,
    **shared: Any,
) -> None:
    """Make the changes in a table, or the edits in a file, as one revision or not at all."""
    from skoscope.service.edits.edit import read_edits
    from skoscope.service.sheets.apply import is_sheet

    if is_sheet(file):
        _require_one_outcome(shared["propose"], shared["preview"])
        apply_sheet(file, dry_run=dry_run, sheet=sheet, allow_duplicate=allow_duplicate, **shared)
    elif dry_run or sheet or allow_duplicate:
        raise InputError("--dry-run, --sheet and --allow-duplicate are for tables. Leave them out.")
    else:
        _make(read_edits(file), **shared)


def _require_one_outcome(propose: bool, preview: str | None) -> None:
    if propose and preview is not None:
        raise InputError("A preview saves nothing. Give either --preview or --propose.")


def _make(
    edits: list["Edit"],
    *,
    reason: ReasonOption = None,
    author: AuthorOption = None,
    based_on: Annotated[
        int | None,
        typer.Option(metavar="N", help="Refuse to overwrite what changed after this revision."),
    ] = None,
    preview: Annotated[
        str | None,
        typer.Option(metavar="CORPUS", help="Save nothing; show the effect on this corpus."),
    ] = None,
    propose: Annotated[
        bool, typer.Option("--propose", help="Change nothing yet; queue it for a reviewer.")
    ] = False,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    _require_one_outcome(propose, preview)
    with opened(workspace, neo4j) as session:
        if preview is not None:
            from skoscope.cli.preview import print_preview

            emit(
                session.preview(*edits, corpus=preview, thesaurus=thesaurus), format, print_preview
            )
            return
        if propose:
            proposal = session.propose(
                *edits, reason=reason or "", author=author, based_on=based_on, thesaurus=thesaurus
            )
            emit_proposal(proposal, format)
            return
        result = session.edit(
            *edits, reason=reason or "", author=author, based_on=based_on, thesaurus=thesaurus
        )
    emit(result, format, _print_edited)


def _command(
    own: list[inspect.Parameter], edits: Callable[..., list["Edit"]]
) -> Callable[..., None]:
    """A command with these parameters, from which it gets its edits, and those of `_make`."""

    def command(**values: Any) -> None:
        given = {parameter.name: values.pop(parameter.name) for parameter in own}
        _make(
            edits(**{name: value for name, value in given.items() if value is not None}), **values
        )

    return _with_shared_options(command, own)


def _with_shared_options(
    run: Callable[..., None], own: list[inspect.Parameter]
) -> Callable[..., None]:
    def command(**values: Any) -> None:
        run(**values)

    shared = list(inspect.signature(_make).parameters.values())[1:]
    vars(command)["__signature__"] = inspect.Signature([*own, *shared])
    return command


def _parameter(field: Field[Any]) -> inspect.Parameter:
    """A field without a default is an argument, and any other an option."""
    several, help = field.type == tuple[str, ...], _HELP.get(field.name, "")
    kind = list[str] if several else field.type
    flag = "--" + field.name.replace("_", "-").removesuffix("s" * several)
    default: Any
    if field.default is MISSING:
        role, default = typer.Argument(help=help), inspect.Parameter.empty
    else:
        role, default = typer.Option(flag, help=help), None if several else field.default
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, role],
    )


def _print_edited(result: "Edited") -> None:
    print_fields(
        [
            ("Revision", f"{result.revision} of {result.thesaurus}"),
            ("Reason", result.reason),
            ("Statements", f"{result.added:,} added, {result.removed:,} removed"),
            *(("Created", f"{concept.label} <{concept.uri}>") for concept in result.created),
        ]
    )
