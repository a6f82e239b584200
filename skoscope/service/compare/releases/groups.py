"""Changes to collections and groups: their names, their members and the order of those."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow.compute as pc

from skoscope.loaders.lookup import strings
from skoscope.loaders.skos.groups import GROUP_CLASSES
from skoscope.model.release_changes import ChangedGroup, Detail, GroupFate
from skoscope.model.vocabulary import SKOS
from skoscope.service.lookup.schemes_and_groups import arrangement
from skoscope.service.state.session import Session
from skoscope.service.thesauri.merge.ordered_lists import lists_in
from skoscope.service.thesauri.releases.release_pair import Release, Releases

_MEMBER_LIST = SKOS + "memberList"


@dataclass(frozen=True)
class _Group:
    label: str
    names: frozenset[Detail]
    members: dict[str, Detail]
    """By their URIs in the second release."""
    order: list[str]


_ABSENT = _Group("", frozenset(), {}, [])


def groups(session: Session, releases: Releases) -> list[ChangedGroup]:
    before, after = releases.before, releases.after
    new_uris = {
        before.uris[concept]: after.uris[releases.later[concept]]
        for concept in releases.renamed.nonzero()[0]
    }
    old, new = _groups(session, before, new_uris), _groups(session, after, {})
    found = []
    for uri in old.keys() | new.keys():
        was, now = old.get(uri, _ABSENT), new.get(uri, _ABSENT)
        fate: GroupFate = "added" if was is _ABSENT else "removed" if now is _ABSENT else "changed"
        lost, gained = tuple(_only_in(was, now)), tuple(_only_in(now, was))
        if lost or gained or fate != "changed":
            found.append(ChangedGroup(uri, now.label or was.label, lost, gained, fate))
    return sorted(found, key=lambda group: (group.label.casefold(), group.uri))


def _only_in(group: _Group, other: _Group) -> Iterator[Detail]:
    if other is not _ABSENT:
        yield from sorted(group.names - other.names, key=lambda name: name.language)
    members = (detail for uri, detail in group.members.items() if uri not in other.members)
    yield from sorted(members, key=lambda member: member.text.casefold())
    shared = set(group.order) & set(other.order)
    mine, theirs = ([uri for uri in side.order if uri in shared] for side in (group, other))
    if mine != theirs:
        labels = (group.members[uri].text if uri in group.members else uri for uri in mine)
        yield Detail(", ".join(labels), kind="order")


def _groups(session: Session, release: Release, new_uris: dict[str, str]) -> dict[str, _Group]:
    statements = release.revision.statements
    predicates = set(statements["predicate"].unique().to_pylist())
    typed = pc.any(pc.is_in(statements["object"], strings(GROUP_CLASSES))).as_py()
    if not typed and predicates.isdisjoint((SKOS + "member", _MEMBER_LIST)):
        return {}
    arranged = arrangement(session, release.revision)
    lists = lists_in(statements) if _MEMBER_LIST in predicates else {}
    labels = {uri: arranged.title(uri, release.language) or uri for uri in arranged.groups}
    labels.update(zip(release.uris, release.labels, strict=True))
    labels.update((uri, label) for uri, (label, _) in release.revision.names.deprecated.items())

    def read(uri: str) -> _Group:
        listed = lists.get((uri, _MEMBER_LIST))
        return _Group(
            labels[uri],
            frozenset(Detail(text, code, "name") for code, text in arranged.titles(uri).items()),
            {
                new_uris.get(member, member): Detail(labels.get(member, member), uri=member)
                for member in arranged.members.get(uri, ())
            },
            [new_uris.get(member, member) for member, *_ in listed.members] if listed else [],
        )

    return {new_uris.get(uri, uri): read(uri) for uri in arranged.groups}
