"""Concepts in two languages side by side, and how far each language has come."""

from dataclasses import dataclass

import numpy as np

from skoscope.errors import InputError
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags
from skoscope.model.language_tags import language_code
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import listed
from skoscope.service.edits.labels import one_of, valid_tag
from skoscope.service.lookup.concept_details import Text, labels_of, notes_of
from skoscope.service.state.concept_names import Name
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.translation.states import SourceChange, states_of
from skoscope.storage.proposals import Filter, Proposals

STATES = ("missing", "missing-notes", "changed", "all")


@dataclass(frozen=True)
class Wording:
    """What is written of a concept in one language."""

    labels: tuple[Text, ...]
    notes: tuple[Text, ...]


@dataclass(frozen=True)
class Translation(Concept):
    states: tuple[str, ...]
    """Any of missing, missing-notes and changed. None of them for a finished translation."""
    source: Wording
    target: Wording
    changes: tuple[SourceChange, ...]
    broader: tuple[Concept, ...]
    proposals: tuple[int, ...]
    """The open proposals for this concept in the target language."""


@dataclass(frozen=True)
class Translations(Result, table="items"):
    source: str
    target: str
    revision: int
    items: tuple[Translation, ...]
    offset: int
    total: int


@dataclass(frozen=True)
class LanguageProgress(Result):
    """Numbers of concepts."""

    language: str
    concepts: int
    translated: int
    """With a preferred label in the language."""
    missing: int
    missing_notes: int
    """With a kind of note in the source language, and not in this one."""
    changed: int
    """With a label or note whose source has changed since it was translated."""


def translations(
    session: Session,
    target: str,
    *,
    source: str | None = None,
    state: str = "all",
    branch: Name | None = None,
    concept: Name | None = None,
    offset: int = 0,
    limit: int | None = None,
    thesaurus: str | None = None,
) -> Translations:
    """Concepts with their labels and notes in two languages. The target may be a new one.

    The `state` is missing (no preferred label), missing-notes, changed (the source has changed
    since it was translated) or all. The `source` is by default the leading other language.
    """
    require_at_least(0, "offset", offset)
    require_at_least(1, "limit", limit)
    one_of(state, STATES, "state of a translation")
    revision, target = session.revision(thesaurus), _target(target)
    if (source := _source(revision, source, target)) == target:
        raise InputError(f'Both languages are "{target}". Choose another to translate into.')
    states, chosen = states_of(session, revision, source, target), _in_branch(revision, branch)
    if state != "all":
        chosen &= states.flags[state]
    if concept is not None:
        chosen &= np.arange(len(chosen)) == revision.names.find(concept)
    nodes = np.flatnonzero(chosen)
    if len(nodes) > 1:
        nodes = nodes[np.argsort(revision.ranks(source)[nodes])]
    page = nodes[offset:][:limit].tolist()
    queue = Proposals(session.database)
    any_open = queue.count(Filter(revision.name, "open", None, None, None))

    def translation(node: int) -> Translation:
        own, root = revision.concept(node, source), revision.hierarchy.root
        parents = [above for above in revision.hierarchy.parents[node].tolist() if above != root]
        texts = labels_of(revision.thesaurus, node), notes_of(revision.thesaurus, node)
        return Translation(
            own.uri,
            own.label,
            states=tuple(name for name, flags in states.flags.items() if flags[node]),
            source=Wording(*(_in_language(each, source) for each in texts)),
            target=Wording(*(_in_language(each, target) for each in texts)),
            changes=tuple(states.changes.get(node, ())),
            broader=tuple(revision.concept(above, source) for above in parents),
            proposals=_proposed(queue, revision, own.uri, target) if any_open else (),
        )

    items = tuple(map(translation, page))
    return Translations(source, target, revision.entry.number, items, offset, len(nodes))


def translation_progress(
    session: Session,
    *,
    source: str | None = None,
    target: str | None = None,
    branch: Name | None = None,
    thesaurus: str | None = None,
) -> list[LanguageProgress]:
    """How far each of the thesaurus's languages has come, and the `target` if it is a new one."""
    revision = session.revision(thesaurus)
    new = [] if target is None else [_target(target)]
    source, chosen = _source(revision, source, *new), _in_branch(revision, branch)
    concepts, progress = int(chosen.sum()), []
    for language in dict.fromkeys([*revision.thesaurus.languages, *new]):
        flags = states_of(session, revision, source, language).flags
        missing, notes, changed = (int((flags[state] & chosen).sum()) for state in STATES[:-1])
        progress.append(
            LanguageProgress(language, concepts, concepts - missing, missing, notes, changed)
        )
    return progress


def _target(tag: str) -> str:
    if not tag:
        raise InputError("Name the language to translate into, such as de.")
    return language_code(valid_tag(tag))


def _source(revision: Revision, tag: str | None, target: str = "") -> str:
    """Labels without a language are the source where there is no other."""
    languages = revision.thesaurus.languages
    if not tag:
        untagged = [""] if revision.thesaurus.closest_tags("") else []
        return [*(code for code in languages if code != target), *untagged, target][0]
    if (code := language_code(valid_tag(tag))) not in languages:
        has = f"It has {listed([*languages], 20)}." if languages else "Its labels name no language."
        raise InputError(f'"{revision.name}" has no label in "{tag}" to translate from. {has}')
    return code


def _in_branch(revision: Revision, branch: Name | None) -> Flags:
    everyone = np.arange(len(revision.thesaurus))
    if branch is None:
        return np.ones(len(everyone), bool)
    return np.isin(everyone, revision.hierarchy.descendants[revision.names.find(branch)])


def _in_language(texts: tuple[Text, ...], language: str) -> tuple[Text, ...]:
    return tuple(text for text in texts if language_code(text.language) == language)


def _proposed(queue: Proposals, revision: Revision, uri: str, language: str) -> tuple[int, ...]:
    return tuple(
        entry.id
        for entry in queue.matching(Filter(revision.name, "open", None, None, uri), 0, None)
        if any(language_code(edit.get("language") or "") == language for edit in entry.edits)
    )
