"""Release notes, made from two states of a thesaurus alone and never from the steps between."""

from collections.abc import Iterable, Iterator, Sequence

from skoscope.errors import InputError, NotFoundError
from skoscope.model.release_changes import (
    Changed,
    Changes,
    Deprecated,
    Detail,
    Dropped,
    Notated,
    Relabelled,
    Wording,
)
from skoscope.model.release_notes import Entry, ReleaseNotes, Section
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted
from skoscope.service.compare.releases.change_lists import all_changes
from skoscope.service.compare.releases.replacements import dropped_concepts
from skoscope.service.lookup.schemes_and_groups import arrangement
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.releases.concept_identity import counterparts
from skoscope.service.thesauri.releases.release_pair import Releases
from skoscope.storage.history import Release

Files = Location | Sequence[Location]

_INTERNAL = ("editorialNote", "changeNote", "hidden")
"""The kinds of note and label that SKOS means for a thesaurus's editors, or for searching only."""
_ADVICE = {"replacement": "Use instead", "label": "See", "ancestor": "Nearest broader concept"}


def release_notes(
    session: Session,
    name: str | None = None,
    *,
    since: str | None = None,
    out: Files = (),
    language: str | None = None,
    thesaurus: str | None = None,
) -> ReleaseNotes:
    """The notes of a release, by default the latest. `out` is one or more .md or .html files.

    They tell what changed since the release `since`. By default that is the release before, or
    else the first revision.
    """
    files = writable_notes(out)
    named, previous = _compared(session, session.entry(thesaurus).thesaurus, name, since)
    after = session.revision(named.thesaurus, named.revision)
    language = language or next(iter(after.thesaurus.languages), None)
    summary = [f"Released on {named.time[:10]}, with {counted(len(after.thesaurus), 'concept')}."]
    sections: tuple[Section, ...] = ()
    if not previous and named.revision == 1:
        summary.append("This is the first release.")
    else:
        before = session.revision(named.thesaurus, previous.revision if previous else 1)
        releases = Releases(before, after, counterparts(after, before), language)
        sections = _sections(all_changes(session, releases, dropped_concepts(releases)))
        earlier = f"release {previous.name}" if previous else "the first version"
        summary.append(
            f"These are the changes since {earlier}, which had {len(before.thesaurus):,}."
            if sections
            else f"There are no changes to list since {earlier}."
        )
    title = f"{arrangement(session, after).name(language)}, release {named.name}"
    notes = ReleaseNotes(title, tuple(summary), sections)
    for file, extension in files.items():
        with writing(file) as path:
            path.write_text(notes.markdown() if extension == ".md" else _page(notes), "utf-8")
    return notes


def writable_notes(files: Files) -> dict[Location, str]:
    """Each file with its extension."""
    many = [files] if isinstance(files, str) or not isinstance(files, Sequence) else files
    return {file: require_writable(file, ".md", ".html", ".htm") for file in many}


def _page(notes: ReleaseNotes) -> str:
    from skoscope.charts.page import render

    return render("release_notes.html", notes=notes)


def _compared(
    session: Session, thesaurus: str, name: str | None, since: str | None
) -> tuple[Release, Release | None]:
    releases = {each.name: each for each in session.record.release_entries(thesaurus)}
    for given in name, since:
        if given is not None:
            session.record.release_number(thesaurus, given)
    if not releases:
        raise NotFoundError(f'"{thesaurus}" has no release yet. Name one with release.')
    named = releases[name or next(iter(releases))]
    earlier = {key: each for key, each in releases.items() if each.revision < named.revision}
    if since and since not in earlier:
        raise InputError(f'Release "{since}" is not earlier than "{named.name}". Name one that is.')
    return named, earlier[since] if since else next(iter(earlier.values()), None)


def _sections(changes: Changes) -> tuple[Section, ...]:
    def entry(row: Notated, *lines: str) -> Entry:
        return Entry(row.uri, row.heading, tuple(filter(None, lines)))

    def differing(rows: Iterable[Changed | Relabelled]) -> list[Entry]:
        return [entry(row, *lines) for row in rows if (lines := list(_differences(row)))]

    found = {
        "New concepts": [entry(c, _naming("Under", c.parents)) for c in changes.added],
        "Deprecated concepts": [entry(c, _advice(c)) for c in changes.deprecated],
        "Removed concepts": [entry(c, _advice(c)) for c in changes.removed],
        "Moved concepts": [
            entry(
                c,
                _naming("Was under", c.before) or "Was a top concept",
                _naming("Is under", c.after) or "Is a top concept",
            )
            for c in changes.moved
        ],
        "Changed labels": differing(changes.relabelled),
        "Changed notations": differing(changes.notations),
        "Changed notes": differing(changes.notes),
        "Changed related links": differing(changes.related),
        "Changed mappings": differing(changes.mappings),
        "Changed groups": [entry(group, *_differences(group)) for group in changes.groups],
    }
    return tuple(Section(title, tuple(entries)) for title, entries in found.items() if entries)


def _naming(caption: str, concepts: Sequence[Concept]) -> str:
    return f"{caption}: {'; '.join(concept.label for concept in concepts)}" if concepts else ""


def _advice(row: Dropped) -> str:
    if isinstance(row, Deprecated) and row.replacements and row.basis != "replacement":
        return _naming(_ADVICE["replacement"], row.replacements)  # in another thesaurus
    return _naming(_ADVICE.get(row.basis, ""), row.reassign_to)


def _differences(row: Changed | Relabelled) -> Iterator[str]:
    if isinstance(row, Relabelled) and row.previous_uri:
        yield f"Former URI: {row.previous_uri}"
    sides: dict[str, Sequence[Detail | Wording]] = {"Removed": row.before, "Added": row.after}
    for caption, values in sides.items():
        yield from (f"{caption}: {value}" for value in values if value.kind not in _INTERNAL)
