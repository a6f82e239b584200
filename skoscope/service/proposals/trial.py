"""A proposal's edits, tried on the latest revision."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from skoscope.errors import AmbiguousError, ConflictError, InputError, NotFoundError
from skoscope.model.edits import Edit
from skoscope.model.statements import Change, rows_in, statements_of
from skoscope.model.thesaurus import Concept
from skoscope.model.vocabulary import RDF, SKOS
from skoscope.model.wording import listed
from skoscope.service.edits.containers import COLLECTION, SCHEME, find_container
from skoscope.service.edits.conventions import MODIFIED
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import text_key
from skoscope.service.edits.plan import carry_out
from skoscope.service.edits.transitive_links import transitive_predicates
from skoscope.service.history.change_descriptions import differences
from skoscope.service.proposals.mapping_targets import require_current_target
from skoscope.service.proposals.source_changes import require_same_source
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Content, ProposalEntry

REFUSALS = InputError, NotFoundError, AmbiguousError, ConflictError
"""The errors that lie in a proposal, and not in the workspace or the graph."""

_TEXTS = {"text", "old_text", "label", "labels", "language", "kind", "relation", "field"}
"""The fields of edits that never name a concept, even where they spell a label."""
_CONTAINERS = {"collection": [COLLECTION], "scheme": [SCHEME], "resource": [SCHEME, COLLECTION]}
_BOOKKEEPING = {MODIFIED, RDF + "rest", SKOS + "memberList"}


class Trial(Draft):
    """A draft that remembers which concepts each name stood for."""

    def __init__(self, session: Session, revision: Revision) -> None:
        super().__init__(session, revision)
        self.meanings: dict[str, set[str]] = defaultdict(set)

    def find(self, name: str, *more: Any, **options: Any) -> str:
        self.meanings[name].add(uri := super().find(name, *more, **options))
        return uri


def try_edits(session: Session, latest: Revision, edits: Sequence[Edit], based_on: int) -> Trial:
    """Refused if they change nothing, or overwrite what was written after `based_on`."""
    if not edits:
        raise InputError("Give at least one edit.")
    trial = Trial(session, latest)
    carry_out(trial, edits)
    if not (trial.added or trial.removed):
        raise ConflictError("The thesaurus is like that already.")
    if based_on != latest.entry.number:
        _require_nothing_overwritten(trial, based_on)
    return trial


def try_content(session: Session, latest: Revision, content: ProposalEntry) -> Trial:
    edits = [*map(Edit.from_json, content.edits)]
    trial = try_edits(session, latest, edits, content.based_on)
    require_same_source(trial, edits, content.based_on)
    require_current_target(session, content)
    return trial


def _require_nothing_overwritten(trial: Trial, based_on: int) -> None:
    """Other changes to the same concept, such as a label in another language, do no harm."""
    ignored = {*_BOOKKEEPING, *transitive_predicates(trial.conventions)}
    if not (removed := {s for s in trial.removed if s[1] not in ignored}):
        return
    since = trial.session.record.since_about(trial.revision.name, based_on, {s[0] for s in removed})
    if unseen := removed.intersection(rows_in(since.added)):
        slots = {(s[0], s[1], s[4]) for s in unseen}
        former = [s for s in rows_in(since.removed) if (s[0], s[1], s[4]) in slots]
        change = Change(statements_of(sorted(unseen)), statements_of(former))
        lines = [each.describe() for each in differences(trial.session, trial.revision, change)]
        raise ConflictError(
            f"It would overwrite a change made after revision {based_on}: {listed(lines, 3)}."
        )


def content_of(
    trial: Trial, edits: Sequence[Edit], based_on: int, evidence: Mapping[str, Any] | None = None
) -> Content:
    """With URIs for names, since a label may come to mean another concept while it waits."""
    before = Draft(trial.session, trial.revision)
    edits = [_pinned(edit, trial, before) for edit in edits]
    named = [(field, name) for edit in edits for field, name in _names(edit)]
    concepts = {name: found.label for _, name in named if (found := concept_at(before, name))}
    containers = [name for field, name in named if field in _CONTAINERS and ":" in name]
    labels = _labels_in(evidence or {}) | {u: before.called(u)[1:-1] for u in containers} | concepts

    def described(edit: Edit) -> str:
        language = getattr(edit, "language", None)
        words = edit.describe(lambda name: labels.get(name, name))
        return f"{words} ({language})" if language else words

    description = listed([*map(described, edits)], most=3)
    return Content(description, [edit.to_json() for edit in edits], [*concepts], based_on)


def _labels_in(evidence: Mapping[str, Any]) -> dict[str, str]:
    """It may name the concepts of another vocabulary."""
    values = (each for v in evidence.values() for each in (v if isinstance(v, list) else [v]))
    named = (each for each in values if isinstance(each, dict) and each.get("label"))
    return {str(each["uri"]): str(each["label"]) for each in named if "uri" in each}


def key_of(edits: Sequence[Mapping[str, Any]]) -> str:
    """The same for the same edits in any order."""
    lines = sorted(json.dumps(edit, sort_keys=True) for edit in edits)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


def concept_at(draft: Draft, uri: str) -> Concept | None:
    """A current or a deprecated one."""
    if (node := draft.node(uri)) is not None:
        return draft.revision.concept(node)
    retired = draft.revision.names.deprecated.get(uri)
    return Concept(uri, retired[0]) if retired else None


def _naming_fields(edit: Edit) -> dict[str, str | tuple[str, ...]]:
    values = vars(edit).items()
    return {name: v for name, v in values if name not in _TEXTS and isinstance(v, str | tuple)}


def _names(edit: Edit) -> Iterator[tuple[str, str]]:
    for field, value in _naming_fields(edit).items():
        yield from ((field, name) for name in ([value] if isinstance(value, str) else value))


def _pinned(edit: Edit, trial: Trial, before: Draft) -> Edit:
    """What the edits themselves create keeps its name, as it gets its URI on acceptance."""

    def uri(field: str, name: str) -> str:
        if field not in _CONTAINERS:
            meant, *others = trial.meanings.get(name) or [name]
            return name if others or meant in trial.created else meant
        if all(text_key(name) != text_key(label) for _, label in trial.new_containers.values()):
            with suppress(NotFoundError, AmbiguousError):
                return find_container(before, name, *_CONTAINERS[field])
        return name

    values: dict[str, Any] = {
        field: uri(field, v) if isinstance(v, str) else tuple(uri(field, each) for each in v)
        for field, v in _naming_fields(edit).items()
    }
    return replace(edit, **values)
