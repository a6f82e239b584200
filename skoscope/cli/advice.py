"""Advice: changes to the thesaurus, and rules for the indexer."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.embeddings import EmbeddingModelOption, EmbeddingsOption, chosen_embeddings
from skoscope.cli.options import (
    CorpusArgument,
    Format,
    FormatOption,
    LanguageOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_text, warn
from skoscope.cli.proposals import queued_in_words
from skoscope.model.wording import counted

if TYPE_CHECKING:
    from skoscope.model.advice import Advised, Outcome, Proposal

app = typer.Typer()

_TITLES = {"thesaurus": "Changes to the thesaurus", "indexer": "Rules for the indexer"}


@app.command()
def advise(
    corpus: CorpusArgument,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="How many proposals to list at most; by default 30."),
    ] = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="Only concept, synonym, label, move, block or hint. May be repeated.",
        ),
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Save the proposals that improve the indexing.")
    ] = False,
    propose: Annotated[
        bool, typer.Option("--propose", help="Put the proposals into the queue for review.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the proposed edits to a .jsonl file, for edit apply.")
    ] = None,
    language: LanguageOption = None,
    embeddings: EmbeddingsOption = False,
    embedding_model: EmbeddingModelOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Propose changes to the thesaurus and rules for the indexer, with passages from a corpus."""
    from skoscope.model.records import plain

    with opened(workspace, neo4j) as session:
        result = session.advise(
            corpus,
            limit=limit,
            kinds=kinds or (),
            apply=apply,
            propose=propose,
            out=out,
            language=language,
            embeddings=chosen_embeddings(embeddings, embedding_model),
            thesaurus=thesaurus,
        )
    if format == Format.TABLE:
        emit(result, format, _print_advice)
        return
    for warning in result.warnings:
        warn(warning)
    rows = [plain(p) | {"edits": [e.to_json() for e in p.edits]} for p in result.proposals]
    if format == Format.CSV:
        emit(
            [row | {"edits": json.dumps(row["edits"], ensure_ascii=False)} for row in rows], format
        )
    else:
        emit(plain(result) | {"proposals": rows}, format)


def _print_advice(result: "Advised") -> None:
    section = None
    for number, proposal in enumerate(result.proposals, 1):
        if proposal.section != section:
            section = proposal.section
            print_text(f"{_TITLES[section]}\n", "bold underline")
        print_text(f"{number}. {proposal.description}", "bold")
        others = "; ".join(parent.label for parent in proposal.parents[1:])
        passages = [f"{p.document_id}: {p.before}[{p.match}]{p.after}" for p in proposal.passages]
        print_fields(
            [
                ("   Reason", proposal.reason),
                ("   Or under", others or None),
                ("   Effect", _effect(proposal)),
                *(("", passage) for passage in passages),
            ]
        )
        print_text("")
    saved = result.saved_as and f"{result.applied:,} as revision {result.saved_as}"
    print_fields(
        [
            ("Proposals", len(result.proposals)),
            ("F1@5 on this corpus", _outcome(result.confirmed)),
            ("F1@5 to expect on new documents", _outcome(result.held_out)),
            ("Applied", saved),
            ("Queued", result.queued and queued_in_words(result.queued)),
        ]
    )


def _effect(proposal: "Proposal") -> str | None:
    if not (gain := proposal.effect):
        return None
    better, worse = counted(gain.better, "document"), gain.worse or "none"
    return f"The indexing gets better in {better}, and worse in {worse}."


def _outcome(outcome: "Outcome | None") -> str | None:
    if outcome is None:
        return None
    return f"{outcome.before:.3f} to {outcome.after:.3f} on {outcome.documents:,} documents"
