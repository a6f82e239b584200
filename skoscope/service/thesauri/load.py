"""Loading a thesaurus, or a new release of one."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, UnrelatedError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.skos.settings import Settings, with_settings
from skoscope.model.arguments import valid_name
from skoscope.model.source import Source, merge_sources
from skoscope.model.statements import SCHEMA, Change, Statements, distinct
from skoscope.model.thesaurus import Thesaurus
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import listed
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.merge.three_way import MergeConflict, Side
from skoscope.service.thesauri.release_losses import loss_warnings
from skoscope.storage.history import RevisionEntry

if TYPE_CHECKING:
    from rdflib import Graph

Origin: TypeAlias = "Location | Graph"


@dataclass(frozen=True)
class Loaded:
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
    """Those with local edits that `prefer` settled."""
    warnings: tuple[str, ...]


def load(
    session: Session,
    *files: Origin,
    name: str | None = None,
    categories: str | Sequence[str] = (),
    scheme: str | None = None,
    groups: bool | None = None,
    notation_order: str | None = None,
    prefer: Side | None = None,
    replace: bool = False,
    next_free_name: bool = False,
    overwrite_graph: bool = False,
) -> Loaded:
    """Load files or an `rdflib.Graph` as one thesaurus, or as the next release of one.

    `categories`, `scheme`, `groups` and `notation_order` say how to read it, and are kept for
    later releases. Local edits are kept too; `prefer` settles conflicts with them.

    A table changes only what its columns can hold. A file that has almost none of the thesaurus's
    concepts is refused or, with `next_free_name`, gets a number after its name. With `replace`,
    the files are the whole release, whatever they hold.
    """
    from skoscope.loaders.sources import suggested_name

    if not files:
        raise InputError("Name at least one file.")
    rules = (categories,) if isinstance(categories, str) else tuple(categories)
    settings = Settings(rules, scheme, groups, notation_order)
    paths = [Path(file) for file in files if isinstance(file, str | PathLike)]
    name = valid_name(name if name is not None else suggested_name(paths[0]) if paths else "graph")
    origin = listed([path.name for path in paths]) or "an rdflib graph"
    source = merge_sources([_read(session, file) for file in files])
    plan = partial(_planned, session, source, origin, settings, prefer, replace, overwrite_graph)
    candidate, numbers = name, count(2)
    while True:
        try:
            loaded = _committed(session, candidate, plan)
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
    based_on: RevisionEntry | None
    commit: Commit
    earlier: Thesaurus | None
    """The thesaurus before, if the load changes it."""
    conflicts: tuple[MergeConflict, ...]
    warnings: tuple[str, ...]


def _planned(
    session: Session,
    source: Source,
    origin: str,
    settings: Settings,
    prefer: Side | None,
    replace: bool,
    overwrite_graph: bool,
    name: str,
) -> _Plan:
    from skoscope.service.thesauri.new_release import NewRelease, StoredThesaurus

    latest, nothing = session.record.latest(name), SCHEMA.empty_table()
    held = StoredThesaurus(session.record, latest) if latest else None
    outcome = (
        held.after(source, origin, prefer, replace)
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
    earlier = held.thesaurus if held and outcome.statements is not before else None
    said = *source.warnings, *outcome.warnings, *warnings
    return _Plan(latest, commit, earlier, outcome.conflicts, said)


def _committed(session: Session, name: str, planned: Callable[[str], _Plan]) -> Loaded:
    """Editors go on while the release is merged. If one of them saves, it is merged again."""
    plan = planned(name)

    def prepare() -> Commit:
        nonlocal plan
        if session.record.latest(name) != plan.based_on:
            plan = planned(name)
        return plan.commit

    revision, change = session.commit(name, prepare)
    thesaurus = revision.thesaurus
    losses = loss_warnings(session, plan.earlier, revision) if plan.earlier else []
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
    )


def _read(session: Session, file: Origin) -> Source:
    from skoscope.loaders.rdf.rdflib_graph import read_graph
    from skoscope.loaders.sources import read_source

    if isinstance(file, str | PathLike):
        return read_source(Path(file), session.progress)
    return read_graph(file)


def _with_settings(
    statements: Statements, settings: Settings, prefixes: dict[str, str]
) -> Statements:
    own = pc.starts_with(statements["predicate"], LOCAL)
    chosen = distinct(with_settings(statements.filter(own), settings, prefixes))
    return pa.concat_tables([statements.filter(pc.invert(own)), chosen])
