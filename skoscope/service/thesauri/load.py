"""Loading a thesaurus, or a new release of one."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.cypher.levels import embedded_hierarchy
from skoscope.errors import InputError, UnrelatedError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.skos.settings import Settings, with_settings
from skoscope.model.arguments import valid_name
from skoscope.model.reading import Reading
from skoscope.model.reading_summary import reading_summary
from skoscope.model.results import Result
from skoscope.model.source import Source, merge_sources
from skoscope.model.statements import SCHEMA, Change, Statements, distinct
from skoscope.model.thesaurus import Thesaurus
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import listed
from skoscope.service.mappings.release_check import mapping_warnings
from skoscope.service.state.revision import Revision
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.load_summary import (
    ConceptChanges,
    ConceptPreview,
    concept_changes,
    contents,
    first_concepts,
)
from skoscope.service.thesauri.merge.conflicts import Choices, MergeConflict, Side
from skoscope.service.thesauri.release_losses import loss_warnings
from skoscope.storage.history import RevisionEntry

if TYPE_CHECKING:
    from rdflib import Graph

    from skoscope.loaders.frames import Data

Origin: TypeAlias = "Location | Graph | Data"


@dataclass(frozen=True)
class Loaded(Result):
    name: str
    revision: int
    concepts: int
    """Those that are not deprecated."""
    categories: int
    deprecated: int
    broader: int
    """Links between current concepts, those that would close a cycle included."""
    max_depth: int
    languages: tuple[str, ...]
    added: int
    """Statements, as is `removed`."""
    removed: int
    conflicts: tuple[MergeConflict, ...]
    """Those with local edits that `choose` or `prefer` settled."""
    warnings: tuple[str, ...]
    summary: tuple[str, ...] = ()
    """How the files were read and what the load does, in plain sentences."""
    changes: ConceptChanges = dataclasses.field(default_factory=ConceptChanges)
    readings: tuple[Reading, ...] = ()
    dry_run: bool = False
    first: tuple[ConceptPreview, ...] = ()
    """The first concepts of the files, in a dry run."""


def load(
    session: Session,
    *files: Origin,
    name: str | None = None,
    categories: str | Sequence[str] = (),
    scheme: str | None = None,
    groups: bool | None = None,
    notation_order: str | None = None,
    choose: Mapping[str, Side] | None = None,
    prefer: Side | None = None,
    replace: bool = False,
    next_free_name: bool = False,
    overwrite_graph: bool = False,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    dry_run: bool = False,
) -> Loaded:
    """Load files, an `rdflib.Graph`, or a table or list in memory, as a thesaurus or a release.

    `categories`, `scheme`, `groups` and `notation_order` say how to read it, and are kept for
    later releases. Local edits are kept too. `choose` settles conflicts with them by their ids,
    as in `{"3f9a1c20be": "local"}`, and `prefer` settles the rest.

    A table changes only what its columns can hold. A file that has almost none of the thesaurus's
    concepts is refused or, with `next_free_name`, gets a number after its name. With `replace`,
    the files are the whole release, whatever they hold.

    `columns` gives the roles of a table's columns by their names, as in `{"Term": "prefLabel@en"}`.
    The others are guessed. `dry_run` gives the same result with the first concepts, and stores
    nothing.
    """
    from skoscope.loaders.sources import suggested_name

    if not files:
        raise InputError("Name at least one file.")
    rules = (categories,) if isinstance(categories, str) else tuple(categories)
    settings = Settings(rules, scheme, groups, notation_order)
    choices = Choices(prefer, choose or {})
    paths = [Path(file) for file in files if isinstance(file, str | PathLike)]
    unnamed, held = ("graph", "an rdflib graph") if _is_graph(files[0]) else ("table", "a table")
    name = valid_name(name if name is not None else suggested_name(paths[0]) if paths else unnamed)
    origin = listed([path.name for path in paths]) or held
    source = merge_sources([_read(session, file, columns, sheet) for file in files])
    plan = partial(_planned, session, source, origin, settings, choices, replace, overwrite_graph)
    candidate, numbers = name, count(2)
    while True:
        try:
            loaded = (
                _tried(session, plan(candidate))
                if dry_run
                else _committed(session, candidate, plan)
            )
            break
        except UnrelatedError:
            if not next_free_name:
                raise
            candidate = valid_name(f"{name}-{next(numbers)}")
    if candidate == name:
        return loaded
    renamed = f'"{name}" is another thesaurus, so {origin} is loaded as "{candidate}".'
    return dataclasses.replace(loaded, warnings=(renamed, *loaded.warnings))


@dataclass(frozen=True)
class _Plan:
    name: str
    source: Source
    based_on: RevisionEntry | None
    commit: Commit
    statements: Statements
    thesaurus: Thesaurus
    """With `statements`, the result."""
    earlier: Thesaurus | None
    """The thesaurus before, if the load changes it."""
    new_release: bool
    """False where at most the settings change."""
    conflicts: tuple[MergeConflict, ...]
    warnings: tuple[str, ...]


def _planned(
    session: Session,
    source: Source,
    origin: str,
    settings: Settings,
    choices: Choices,
    replace: bool,
    overwrite_graph: bool,
    name: str,
) -> _Plan:
    from skoscope.service.thesauri.new_release import NewRelease, StoredThesaurus

    latest, nothing = session.record.latest(name), SCHEMA.empty_table()
    held = StoredThesaurus(session.record, latest) if latest else None
    outcome = (
        held.after(source, origin, choices, replace)
        if held
        else NewRelease(source.statements, Change(source.statements, nothing))
    )
    before, after, released = (
        held.statements if held else nothing,
        outcome.statements,
        outcome.released,
    )
    prefixes = (latest.prefixes if latest else {}) | source.prefixes
    if settings != Settings():
        after = _with_settings(after, settings, prefixes)
    change = released if after is source.statements else Change.between(before, after)
    session.progress("Finding the concepts", 0, None)
    thesaurus, warnings = interpret(after, origin)

    commit = Commit(
        change,
        "load",
        f"Load {origin}",
        whole=thesaurus,
        released=released,
        prefixes=source.prefixes,
        overwrite=overwrite_graph,
    )
    changed = len(change.added) or len(change.removed)
    earlier = held.thesaurus if held and changed else None
    said = *source.warnings, *outcome.warnings, *warnings
    losing = outcome.statements is not before
    return _Plan(
        name, source, latest, commit, after, thesaurus, earlier, losing, outcome.conflicts, said
    )


def _committed(session: Session, name: str, planned: Callable[[str], _Plan]) -> Loaded:
    """Editors go on while the release is merged. If one of them saves, it is merged again."""
    plan = planned(name)

    def prepare() -> Commit:
        nonlocal plan
        if session.record.latest(name) != plan.based_on:
            plan = planned(name)
        return plan.commit

    revision, change = session.commit(name, prepare)
    return _loaded(session, plan, revision, change, dry_run=False)


def _tried(session: Session, plan: _Plan) -> Loaded:
    number = plan.based_on.number + bool(plan.earlier) if plan.based_on else 1
    prefixes = (plan.based_on.prefixes if plan.based_on else {}) | plan.source.prefixes
    entry = RevisionEntry(plan.name, number, "load", session.author, "", prefixes)
    revision = _unsaved(entry, plan.thesaurus, lambda: plan.statements)
    return _loaded(session, plan, revision, plan.commit.change, dry_run=True)


def _unsaved(
    entry: RevisionEntry, thesaurus: Thesaurus, statements: Callable[[], Statements]
) -> Revision:
    return Revision(entry, thesaurus, embedded_hierarchy(thesaurus), statements)


def _loaded(
    session: Session, plan: _Plan, revision: Revision, change: Change, dry_run: bool
) -> Loaded:
    thesaurus, name, losses = revision.thesaurus, plan.name, []
    if plan.based_on is None:
        changes = ConceptChanges(added=len(thesaurus))
        outcome = [f'"{name}" {"would have" if dry_run else "has"} {contents(revision)}.']
    elif plan.earlier is None:
        changes, outcome = ConceptChanges(), [f'This changes nothing in "{name}".']
    else:
        before = _unsaved(
            plan.based_on, plan.earlier, partial(session.record.statements, plan.based_on)
        )
        changes = concept_changes(before, revision, change)
        outcome = [
            f'Compared with revision {plan.based_on.number} of "{name}": '
            f"{str(changes) or 'the same concepts, with changes to other things'}.",
            f"It {'would have' if dry_run else 'has'} {contents(revision)}.",
        ]
        if plan.new_release:
            losses = loss_warnings(session, plan.earlier, revision, saved=not dry_run)
            losses += () if dry_run else mapping_warnings(session, name)
    return Loaded(
        name=name,
        revision=revision.entry.number,
        concepts=len(thesaurus),
        categories=int((~thesaurus.assignable).sum()),
        deprecated=len(thesaurus.deprecated),
        broader=len(thesaurus.broader) + len(thesaurus.cycle_edges),
        max_depth=int(revision.hierarchy.depth.max()),
        languages=thesaurus.languages,
        added=len(change.added),
        removed=len(change.removed),
        conflicts=plan.conflicts,
        warnings=(*plan.warnings, *losses),
        summary=(*reading_summary(plan.source.readings), *outcome),
        changes=changes,
        readings=plan.source.readings,
        dry_run=dry_run,
        first=first_concepts(revision, plan.source.statements) if dry_run else (),
    )


def _read(
    session: Session, file: Origin, columns: Mapping[str, str] | None, sheet: str | None
) -> Source:
    from skoscope.loaders.formats.spreadsheet import read_data
    from skoscope.loaders.rdf.rdflib_graph import read_graph
    from skoscope.loaders.sources import read_source

    if isinstance(file, str | PathLike):
        return read_source(Path(file), session.progress, columns, sheet)
    if _is_graph(file):
        return read_graph(file)
    return read_data(file, session.progress, columns)


def _is_graph(file: Origin) -> "TypeGuard[Graph]":
    """Without importing rdflib, which is slow."""
    return hasattr(type(file), "triples")


def _with_settings(
    statements: Statements, settings: Settings, prefixes: dict[str, str]
) -> Statements:
    own = pc.starts_with(statements["predicate"], LOCAL)
    chosen = distinct(with_settings(statements.filter(own), settings, prefixes))
    return pa.concat_tables([statements.filter(pc.invert(own)), chosen])
