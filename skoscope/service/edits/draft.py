"""A revision's statements while edits are made to them. Only what is asked for is read."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from skoscope.cypher.levels import embedded_hierarchy
from skoscope.errors import NotFoundError
from skoscope.loaders.skos.labels import LABELS, TITLES
from skoscope.model.equivalents import LINKING, RETIRING, STATUS, retires, standard_term
from skoscope.model.statements import Change, Statement, Statements, rows_in, statements_of
from skoscope.model.thesaurus import Thesaurus, rows_of
from skoscope.model.vocabulary import OWL, RDF, SKOS, SKOSXL
from skoscope.service.edits.conventions import INVERSES, SUBCLASS, conventions_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.history import RevisionEntry

LITERAL_FORM, DEPRECATED = SKOSXL + "literalForm", OWL + "deprecated"
_FIRST, _REST, _MEMBER_LIST = RDF + "first", RDF + "rest", SKOS + "memberList"


class Label(NamedTuple):
    role: str
    """prefLabel, altLabel or hiddenLabel."""
    text: str
    tag: str
    statement: Statement
    """What ties it to its concept."""


_Grouped = dict[tuple[str, int], set[Statement]]
"""Statements by their predicate, and by whether a resource is their subject or their object."""
_SUBJECT, _OBJECT = 0, 1


class Draft:
    def __init__(self, session: Session, revision: Revision) -> None:
        self.session, self.revision = session, revision
        self.conventions = conventions_of(session, revision)
        self.added: set[Statement] = set()
        self.removed: set[Statement] = set()
        self.names: dict[str, str] = {}
        """The URIs for preferred labels that this draft has brought in."""
        self.created: dict[str, str] = {}
        """Each new concept's label."""
        self.edited: set[str] = set()
        """The concepts that the edits are about."""
        self.gone: set[str] = set()
        """Those that they deprecate or delete."""
        self.containers: set[str] = set()
        """The collections and schemes that the edits are about."""
        self.new_containers: dict[str, tuple[str, str]] = {}
        """The kind and the label of each that they create."""
        self.erased: set[str] = set()
        """Those that they delete."""
        self.repeatable: set[tuple[str, str]] = set()
        """Each concept and label key that may be another concept's preferred label too."""
        self._present: dict[str, _Grouped] = {}
        """Of each resource that has been read, the statements as they now stand."""
        self._changed: dict[str, set[Statement]] = defaultdict(set)
        self._nodes: dict[str, int | None] = {}

    def take(self, change: Change) -> None:
        """Make a change that is given as statements."""
        added, removed = rows_in(change.added), rows_in(change.removed)
        from_scheme = self.conventions.families[
            "hasTopConcept"
        ]  # a scheme is in very many statements
        self.read(s[2] if s[1] in from_scheme else s[0] for s in added + removed)
        self.remove(*removed)
        self.add(*added)

    def change(self) -> Change:
        return Change(statements_of(sorted(self.added)), statements_of(sorted(self.removed)))

    def read(self, resources: Iterable[str]) -> None:
        """Fetch the statements about several resources in one go."""
        found: dict[str, _Grouped] = {r: {} for r in resources if r not in self._present}
        if found:
            stored = rows_in(self.revision.statements_about(list(found)))
            added = [s for r in found for s in self._changed.get(r, ()) if s in self.added]
            for statement in stored + added:
                if statement not in self.removed:
                    for group in _groups(found, statement):
                        group.add(statement)
            self._present |= found

    def about(self, resource: str) -> list[Statement]:
        """The statements with the resource at either end."""
        return sorted({s for group in self._grouped(resource).values() for s in group})

    def said(self, resource: str, *predicates: str) -> list[Statement]:
        return sorted(self._having(resource, predicates, _SUBJECT))

    def pointing_at(self, resource: str, *predicates: str) -> list[Statement]:
        """The statements with the resource as their object: all, or those of some predicates."""
        wanted = predicates or [predicate for predicate, _ in self._grouped(resource)]
        return sorted(self._having(resource, wanted, _OBJECT))

    def _having(self, resource: str, predicates: Iterable[str], side: int) -> set[Statement]:
        grouped = self._grouped(resource)
        return {s for predicate in predicates for s in grouped.get((predicate, side), ())}

    def _grouped(self, resource: str) -> _Grouped:
        if resource not in self._present:
            self.read([resource])
        return self._present[resource]

    def add(self, *statements: Statement) -> None:
        for statement in statements:
            if not any(end in self._present for end in ends(statement)):
                self.read(statement[:1])
            groups = _groups(self._present, statement)
            if statement in self.removed:
                self.removed.remove(statement)
            elif statement not in groups[0]:
                self.added.add(statement)
            for group in groups:
                group.add(statement)
            self._note(statement)

    def remove(self, *statements: Statement) -> None:
        """Take out statements that are there."""
        for statement in set(statements):
            if statement in self.added:
                self.added.remove(statement)
            else:
                self.removed.add(statement)
            for group in _groups(self._present, statement):
                group.discard(statement)
            self._note(statement)

    def _note(self, statement: Statement) -> None:
        for end in ends(statement):
            self._changed[end].add(statement)

    def links(self, concept: str, name: str, backward: bool = False) -> dict[str, list[Statement]]:
        """The resources that a relation leads to, each with the statements that say so.

        There are none for a parent or child that follows only from an array.
        """
        ways = (
            self.conventions.families[name],
            self.conventions.families.get(INVERSES.get(name, ""), []),
        )
        outward, inward = reversed(ways) if backward else ways
        found = defaultdict(list)
        linking = self._having(concept, outward, _SUBJECT) | self._having(concept, inward, _OBJECT)
        for statement in sorted(linking):
            subject, predicate, target, datatype, _ = statement
            if datatype and (predicate not in LINKING or self.node(target) is None):
                continue
            if predicate == SUBCLASS and target.startswith("_:"):  # a restriction
                continue
            found[target if subject == concept else subject].append(statement)
        counts = map(self.conventions.count, ("superOrdinate", "subordinateArray"))
        if name == "broader" and any(counts):
            implied = self._arrayed(concept) if backward else self.arrays_of(concept)
            return {other: [] for other in implied} | found
        return dict(found)

    def arrays_of(self, concept: str) -> dict[str, list[str]]:
        """The parents that arrays give a concept, each with the arrays that list the concept."""
        found = defaultdict(list)
        for array in self._holders(concept):
            outer = [array]
            for current in outer:
                parents = self.links(current, "superOrdinate")
                for parent in parents:
                    found[parent].append(array)
                if not parents:
                    outer += [other for other in self._holders(current) if other not in outer]
        return dict(found)

    def _holders(self, member: str) -> list[str]:
        cells = [s[0] for s in self.pointing_at(member, _FIRST)]
        for cell in cells:
            cells += [s[0] for s in self.pointing_at(cell, _REST) if s[0] not in cells]
        ordered = [s[0] for cell in cells for s in self.pointing_at(cell, _MEMBER_LIST)]
        return sorted({*self.links(member, "member", backward=True), *ordered})

    def _arrayed(self, concept: str) -> list[str]:
        """The members of the concept's arrays, and of the arrays within those."""
        found = list(self.links(concept, "superOrdinate", backward=True))
        for resource in found:
            inside = [*self.links(resource, "member")]
            inside += [s[2] for s in self.said(resource, _MEMBER_LIST, _FIRST, _REST)]
            found += [other for other in dict.fromkeys(inside) if other not in found]
        return [
            uri
            for uri in found
            if (self.node(uri) is not None or uri in self.created)
            and concept in self.arrays_of(uri)
        ]

    def statuses(self, uri: str) -> list[Statement]:
        """What says that the resource is deprecated, or that it is not."""
        return [
            s
            for s in self.said(uri, *RETIRING)
            if retires(s[1], s[2]) or standard_term(s[1]) in (DEPRECATED, STATUS)
        ]

    def neighbours(self, concept: str, name: str) -> list[str]:
        """The current concepts that are `broader` or `related`. Unchanged ones need no reading."""
        if concept in self._changed or (node := self.node(concept)) is None:
            return [other for other in self.links(concept, name) if self.is_current(other)]
        thesaurus = self.revision.thesaurus
        tables = (
            [thesaurus.broader, thesaurus.cycle_edges] if name == "broader" else [thesaurus.related]
        )
        nodes = [n for table in tables for n in rows_of(table, node)["target"].to_pylist()]
        return [thesaurus.uris[n].as_py() for n in nodes]

    def ancestors(self, concept: str) -> dict[str, str]:
        """Each concept above, with the one below it on a shortest way up."""
        below: dict[str, str] = {}
        waiting = [concept]
        for current in waiting:
            for parent in self.neighbours(current, "broader"):
                if parent not in below:
                    below[parent] = current
                    waiting.append(parent)
        return below

    def labels(self, concept: str) -> list[Label]:
        found = []
        for role in LABELS.values():
            for plain in self.said(concept, *self.conventions.families[role]):
                found.append(Label(role, plain[2].strip(), plain[4], plain))
            links = self.said(concept, *self.conventions.families[f"xl:{role}"])
            self.read(link[2] for link in links)
            for link in links:
                forms = self.said(link[2], *self.conventions.families["xl:literalForm"])
                found += [Label(role, form[2].strip(), form[4], link) for form in forms]
        for title in TITLES:
            if not any(label.role == "prefLabel" for label in found):
                found += [
                    Label("prefLabel", s[2].strip(), s[4], s) for s in self.said(concept, title)
                ]
        return found

    def node(self, uri: str) -> int | None:
        """The concept's number in the revision."""
        if uri not in self._nodes:
            uris = self.revision.thesaurus.uris
            node = bisect_left(uris, uri, key=lambda scalar: scalar.as_py())
            self._nodes[uri] = node if node < len(uris) and uris[node].as_py() == uri else None
        return self._nodes[uri]

    def is_current(self, uri: str) -> bool:
        if uri not in self._changed or uri in self.conventions.schemes:
            return self.node(uri) is not None
        retired = any(retires(s[1], s[2]) for s in self.statuses(uri))
        own = (group for (_, side), group in self._grouped(uri).items() if side == _SUBJECT)
        return not retired and any(own)

    def is_category(self, uri: str) -> bool:
        node = self.node(uri)
        return node is not None and not self.revision.thesaurus.assignable[node]

    def find(self, name: str) -> str:
        """A current concept's URI. A deprecated one does not stand for its replacement here."""
        names = self.revision.names
        uri = self.names.get(name.strip()) or names.uri(name)
        if self.node(uri) is None and uri not in self.created:
            if uri in names.deprecated:
                after = " and ".join(map(self.called, names.deprecated[uri][1]))
                remedy = (
                    f"Edit {after} instead." if after else "To edit it, first undo its deprecation."
                )
                raise NotFoundError(f"{self.called(uri)} is deprecated. {remedy}")
            uri = self.revision.thesaurus.uris[names.find(name)].as_py()
        if uri in self.gone:
            raise NotFoundError(f'An earlier edit retires "{name}". Change the order of the edits.')
        return uri

    def subject(self, name: str) -> str:
        """The same for the concept that an edit is about."""
        self.edited.add(uri := self.find(name))
        return uri

    def called(self, uri: str) -> str:
        """The resource as a message names it."""
        main = self.revision.thesaurus.languages[:1]
        labels = [label for label in self.labels(uri) if label.role == "prefLabel"]
        labels.sort(key=lambda label: not label.tag.startswith(main))
        return f'"{labels[0].text}"' if labels else f"<{uri}>"


@contextmanager
def draft_of(thesaurus: Thesaurus, statements: Statements) -> Iterator[Draft]:
    """A draft on statements that no workspace has recorded."""
    entry = RevisionEntry("draft", 1, "trial", "", "", {})
    revision = Revision(entry, thesaurus, embedded_hierarchy(thesaurus), lambda: statements)
    with Session() as scratch:
        yield Draft(scratch, revision)


def _groups(resources: dict[str, _Grouped], statement: Statement) -> list[set[Statement]]:
    """Where the statement belongs, among these resources."""
    return [
        resources[end].setdefault((statement[1], side), set())
        for side, end in enumerate(ends(statement))
        if end in resources
    ]


def ends(statement: Statement) -> tuple[str, ...]:
    """The resources in a statement, the predicate aside."""
    return (
        statement[:1]
        if statement[3] and statement[1] not in LINKING
        else (statement[0], statement[2])
    )
