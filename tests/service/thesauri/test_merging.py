"""A new release over local edits."""

import pytest

from skoscope import Workspace
from skoscope.errors import ConflictError
from skoscope.loaders.sources import read_source
from skoscope.model.statements import Change, rows_in
from skoscope.storage.history import RevisionEntry
from tests.support import turtle_file

BASE = {
    "top": ":top a skos:Concept . :left a skos:Concept . :right a skos:Concept .",
    "type": ":a a skos:Concept .",
    "label": ':a skos:prefLabel "A"@en .',
    "parent": ":a skos:broader :top . :top skos:narrower :a .",
    "date": ':a dct:modified "2020" .',
}
DELETED = dict.fromkeys(["type", "label", "parent", "date"], "")


class Story:
    """A release, local edits to it, and the next release, each as its changes to the base."""

    def __init__(self, workspace, folder):
        self.workspace, self.folder = workspace, folder
        self.release({})

    def file(self, changes):
        return turtle_file(self.folder, "\n".join((BASE | changes).values()))

    def release(self, changes, **options):
        return self.workspace.load(self.file(changes), **options)

    def edit(self, changes):
        record, latest = self.workspace.record, self.workspace.entry()
        entry = RevisionEntry(latest.thesaurus, latest.number + 1, "edit", "", "", {})
        after = read_source(self.file(changes)).statements
        record.append(entry, Change.between(record.statements(latest), after))

    def stands_at(self, changes):
        stored = self.workspace.record.statements(self.workspace.entry())
        assert sorted(rows_in(stored)) == sorted(
            rows_in(read_source(self.file(changes)).statements)
        )


@pytest.fixture
def story(tmp_path):
    with Workspace() as workspace:
        yield Story(workspace, tmp_path)


def test_changes_to_different_things_add_up_release_after_release(story):
    local = {"label": ':a skos:prefLabel "Mine"@en .', "mine": ':a skos:altLabel "one"@en .'}
    story.edit(local)
    theirs = {"theirs": ':a skos:altLabel "two"@en .', "parent": ":a skos:broader :left ."}
    story.release(theirs)
    story.stands_at(local | theirs)
    assert story.release(theirs).revision == 3
    story.release({})
    story.stands_at(local)


def test_an_edit_that_the_publisher_adopts_is_no_longer_local(story):
    same = {"label": ':a skos:prefLabel "Both"@en .'}
    story.edit(same)
    story.release(same)
    story.stands_at(same)
    story.release({})
    story.stands_at({})


def test_the_later_date_of_change_stays(story):
    story.edit({"date": ':a dct:modified "2022" .'})
    story.release({"date": ':a dct:modified "2021" .'})
    story.stands_at({"date": ':a dct:modified "2022" .'})
    story.release({"date": ':a dct:modified "2023" .'})
    story.stands_at({"date": ':a dct:modified "2023" .'})


@pytest.mark.parametrize("prefer", ["local", "release"])
@pytest.mark.parametrize(
    ("local", "release", "about"),
    [
        (
            {"label": ':a skos:prefLabel "Mine"@en .'},
            {"label": ':a skos:prefLabel "Theirs"@en .'},
            r"preferred label \(en\)",
        ),
        (
            {"de": ':a skos:prefLabel "Mein"@de .'},
            {"de": ':a skos:prefLabel "Ihr"@de .'},
            r"preferred label \(de\)",
        ),
        (
            {"parent": ":a skos:broader :left . :left skos:narrower :a ."},
            {"parent": ":a skos:broader :right . :right skos:narrower :a ."},
            "parent",
        ),
        ({"link": ":left skos:related :a ."}, DELETED, "retired in the release"),
        ({"gone": ":a owl:deprecated true ."}, {"note": ':a skos:note "new" .'}, "retired here"),
        (
            {"new": ':b a skos:Concept ; skos:note "x" .'},
            {"new": ':b a skos:Concept ; skos:note "y" .'},
            "created on both",
        ),
    ],
)
def test_a_conflict_stops_the_load_until_it_is_settled(story, local, release, about, prefer):
    story.edit(local)
    with pytest.raises(ConflictError, match=about) as error:
        story.release(release)
    assert len(error.value.conflicts) == 1
    story.stands_at(local)
    assert len(story.release(release, prefer=prefer).conflicts) == 1
    story.stands_at(local if prefer == "local" else release)
    assert story.release(release).revision == 3


def test_an_earlier_revision_can_still_be_asked(story):
    story.release({"parent": ":a skos:broader :left . :left skos:broader :top ."})
    assert [story.workspace.revision(revision=n).hierarchy.depth.max() for n in (1, 2, 1)] == [
        2,
        3,
        2,
    ]


MERGED = {"parent": ":a owl:deprecated true ; dct:isReplacedBy :left ."}
CHILD = ":new a skos:Concept ; skos:broader {0} . {0} skos:narrower :new ."


@pytest.mark.parametrize("prefer", ["local", "release"])
@pytest.mark.parametrize(
    ("retiring", "heir"),
    [
        (MERGED, ":left"),
        (MERGED | {"on": ":left owl:deprecated true ; dct:isReplacedBy :right ."}, ":right"),
        ({"parent": ":a owl:deprecated true ; dct:isReplacedBy :left, :right ."}, ":top"),
        (DELETED, ":top"),
    ],
)
def test_a_new_child_of_a_retired_concept_keeps_a_parent(story, retiring, heir, prefer):
    growing = {"child": CHILD.format(":a")}
    local, release = (retiring, growing) if prefer == "local" else (growing, retiring)
    story.edit(local)
    story.release(release, prefer=prefer)
    story.stands_at(retiring | {"child": CHILD.format(heir)})
    assert story.release(release).revision == 3


def test_a_new_child_is_not_put_below_its_own_child(story):
    story.edit(MERGED)
    between = {"between": ":left skos:broader :new ."}
    story.release(between | {"child": CHILD.format(":a")}, prefer="local")
    story.stands_at(MERGED | between | {"child": CHILD.format(":top")})
