"""The commands that review proposed changes."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli.options import (
    AuthorOption,
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.cli.preview import print_preview
from skoscope.errors import ConflictError
from skoscope.model.messages import Message

if TYPE_CHECKING:
    from skoscope.model.proposals import ChangeProposal, Decided, Queued
    from skoscope.service.proposals.review import ProposalReview

app = typer.Typer()
proposals = typer.Typer(help="Review the changes that have been proposed.", no_args_is_help=True)
app.add_typer(proposals, name="proposals")

_COLUMNS = (
    "id",
    "state",
    "description",
    "author",
    "time",
    "source",
    "reason",
    "reviewer",
    "revision",
    "overtaken",
)

IdArgument = Annotated[int, typer.Argument(help="The proposal's number.")]
IdsArgument = Annotated[list[int], typer.Argument(help="The proposals' numbers.")]
CommentOption = Annotated[str, typer.Option("--comment", "--reason", metavar="TEXT", help="Why.")]


@proposals.command("list")
def list_proposals(
    state: Annotated[
        str, typer.Option(help="open, accepted, rejected, withdrawn or all.")
    ] = "open",
    concept: Annotated[str | None, typer.Option(help="Only those about this concept.")] = None,
    author: Annotated[str | None, typer.Option(metavar="NAME", help="Only theirs.")] = None,
    source: Annotated[str | None, typer.Option(help="person, advice or sheet.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="How many proposals to list.")] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the open proposals, the oldest first."""
    with opened(workspace, neo4j) as session:
        found = session.proposals(
            state=state,
            concept=concept,
            author=author,
            source=source,
            limit=limit,
            thesaurus=thesaurus,
        )
    emit(found, format, _print_list, [*map(_row, found)])


@proposals.command()
def show(
    id: IdArgument,
    corpus: Annotated[
        str | None,
        typer.Option(
            "--corpus", "--preview", metavar="CORPUS", help="Show the effect on this corpus."
        ),
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show a proposal with before and after, its comments, and new findings of check."""
    with opened(workspace, neo4j) as session:
        review = session.proposal(id, corpus=corpus, thesaurus=thesaurus)
    emit(review, format, _print_review, [_row(review)])


@proposals.command()
def comment(
    id: IdArgument,
    text: Annotated[str, typer.Argument(help="The comment.")],
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Add a comment to a proposal."""
    with opened(workspace, neo4j) as session:
        commented = session.comment_on_proposal(id, text, author=author, thesaurus=thesaurus)
    emit_proposal(commented, format)


@proposals.command()
def accept(
    ids: IdsArgument,
    edits: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Edits in JSON, in place of one proposal's own."),
    ] = None,
    comment: CommentOption = "",
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Make each proposal a revision. One that is overtaken blocks no other."""
    with opened(workspace, neo4j) as session:
        own = session.read_edits(edits) if edits else None
        decided = session.accept_proposals(
            *ids, edits=own, comment=comment, author=author, thesaurus=thesaurus
        )
    _report(decided, format)


def _add_decision(verb: str, summary: str) -> None:
    @proposals.command(verb, help=summary)
    def decide(
        ids: IdsArgument,
        comment: CommentOption = "",
        author: AuthorOption = None,
        thesaurus: ThesaurusOption = None,
        format: FormatOption = Format.TABLE,
        workspace: WorkspaceOption = None,
        neo4j: Neo4jOption = None,
    ) -> None:
        with opened(workspace, neo4j) as session:
            method = getattr(session, f"{verb}_proposals")
            decided = method(*ids, comment=comment, author=author, thesaurus=thesaurus)
        _report(decided, format)


_add_decision("reject", "Turn proposals down. The same suggestion is not queued again.")
_add_decision("withdraw", "Take proposals back. The same may be proposed again.")
_add_decision("reopen", "Put rejected or withdrawn proposals back into the queue.")


def emit_proposal(proposal: "ChangeProposal", format: Format) -> None:
    emit(proposal, format, _print_proposal, [_row(proposal)])


def queued_in_words(queued: "Queued") -> str:
    ids = queued.ids
    numbers = f" ({ids[0]} to {ids[-1]})" if len(ids) > 1 else f" ({ids[0]})" if ids else ""
    others = (queued.waiting, "open already"), (queued.dismissed, "rejected before")
    return ", ".join([f"{len(ids):,} new{numbers}", *(f"{n:,} {why}" for n, why in others if n)])


def _report(decided: "Decided", format: Format) -> None:
    if decided.done or format == Format.JSON:
        emit(decided, format, lambda _: _print_list(decided.done), [*map(_row, decided.done)])
    if decided.refused:
        lines = (part for refusal in decided.refused for part in ("\n", refusal.reason))
        raise ConflictError(Message(*lines).removeprefix("\n"))


def _row(proposal: "ChangeProposal") -> dict[str, Any]:
    edits = json.dumps(proposal.edits, ensure_ascii=False)
    return {name: getattr(proposal, name) for name in _COLUMNS} | {"edits": edits}


def _standing(proposal: "ChangeProposal") -> str:
    if proposal.revision:
        return f"accepted as revision {proposal.revision}"
    return "open, overtaken" if proposal.overtaken else proposal.state


def _print_list(found: "tuple[ChangeProposal, ...]") -> None:
    rows = [(str(p.id), _standing(p), p.description, p.author, p.time[:10]) for p in found]
    print_table(["Number", "State", "Proposal", "By", "Date"], rows)


def _print_proposal(proposal: "ChangeProposal") -> None:
    print_fields(
        [
            ("Proposal", f"{proposal.id} for {proposal.thesaurus}"),
            ("Edits", proposal.description),
            ("State", _standing(proposal)),
            ("Overtaken", proposal.overtaken),
            ("Proposed", f"by {proposal.author} on {proposal.time[:10]}"),
            ("Source", None if proposal.source == "person" else proposal.source),
            ("Reviewer", proposal.reviewer),
            ("Reason", proposal.reason),
            *_evidence(proposal.evidence),
        ]
    )
    if rows := [(c.time[:10], c.author, c.action, c.text) for c in proposal.comments]:
        print_table(["Date", "By", "Action", "Text"], rows, "Comments")


def _evidence(evidence: dict[str, Any]) -> list[tuple[str, Any]]:
    from skoscope.model.records import flattened

    return [
        (name.replace("_", " ").replace(".", ", ").capitalize(), value)
        for name, value in flattened(evidence).items()
    ]


def _print_review(review: "ProposalReview") -> None:
    _print_proposal(review)
    if rows := [(c.label, c.what, "; ".join(c.before), "; ".join(c.after)) for c in review.changes]:
        print_table(["Concept", "What", "Before", "After"], rows, "Changes")
    if review.findings is not None:
        found = [(each.severity, each.check, each.message) for each in review.findings]
        print_table(["Severity", "Check", "Finding"], found, "New findings of check")
    if review.more_findings:
        print_text(f"There are {review.more_findings:,} more of the same kinds.")
    if review.effect:
        print_text("")
        print_preview(review.effect)
