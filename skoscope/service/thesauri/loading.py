"""Loading a thesaurus, or a new release of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.skos.settings import Settings, with_settings
from skoscope.model.arguments import valid_name
from skoscope.model.source import Source, merge_sources
from skoscope.model.statements import SCHEMA, Change, Statements, distinct
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import listed
from skoscope.service.session import Location, Session
from skoscope.service.thesauri.losses import loss_warnings
from skoscope.service.thesauri.merging import MergeConflict, Side, merge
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
    overwrite_graph: bool = False,
) -> Loaded:
    """Load files or an `rdflib.Graph` as one thesaurus, or as the next release of one.

    `categories`, `scheme`, `groups` and `notation_order` say how to read it, and are kept for
    later releases. Local edits are kept too; `prefer` settles conflicts with them.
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
    attempt = partial(_recorded, session, source, name, origin, settings, prefer, overwrite_graph)
    try:
        return attempt()
    except _OvertakenError:
        with session.locked(name):  # busy editors would overtake it again and again
            return attempt()


class _OvertakenError(Exception):
    """The thesaurus was changed while the release was being merged with it."""


def _recorded(
    session: Session,
    source: Source,
    name: str,
    origin: str,
    settings: Settings,
    prefer: Side | None,
    overwrite_graph: bool,
) -> Loaded:
    latest, nothing = session.record.latest(name), SCHEMA.empty_table()
    before = session.record.statements(latest) if latest else nothing
    local = session.record.departure(latest) if latest else Change(nothing, nothing)
    released = Change.between(local.inverse().applied_to(before), source.statements)
    if source.cut_short and len(released.removed):
        raise InputError(
            f'{origin} is cut short, and as a new release of "{name}" would drop what it lacks. '
            "Fetch it again, or load an excerpt under another --name."
        )
    after, conflicts = (
        merge(source.statements, released, local, prefer) if local else (source.statements, [])
    )
    prefixes = (latest.prefixes if latest else {}) | source.prefixes
    if settings != Settings():
        after = _with_settings(after, settings, prefixes)
    change = released if after is source.statements else Change.between(before, after)
    session.progress("Finding the concepts", 0, None)
    thesaurus, warnings = interpret(after, origin)

    number = latest.number + 1 if latest else 1
    entry = RevisionEntry(name, number, "load", session.author, f"Load {origin}", prefixes)
    if latest and not change and not released:
        entry = latest
    earlier = interpret(before, name)[0] if latest and released else None
    with session.changing(name, overwrite_graph) as graph:
        if session.record.latest(name) != latest:
            raise _OvertakenError
        revision = session.compute(graph, entry, thesaurus)
        if entry is not latest:
            session.record.append(entry, change, released)
            if latest:
                session.cache.drop(latest.token)
        session.publish(graph, revision)
    if earlier:
        warnings += loss_warnings(session, earlier, revision)
    return Loaded(
        name=name,
        revision=entry.number,
        concepts=len(thesaurus),
        categories=int((~thesaurus.assignable).sum()),
        deprecated=len(thesaurus.deprecated),
        broader=len(thesaurus.broader) + len(thesaurus.cycle_edges),
        max_depth=int(revision.hierarchy.depth.max()),
        languages=thesaurus.languages,
        added=len(change.added),
        removed=len(change.removed),
        conflicts=tuple(conflicts),
        warnings=(*source.warnings, *warnings),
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
