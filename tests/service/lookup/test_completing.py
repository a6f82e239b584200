import random
import re
import unicodedata
from itertools import product

import pytest

from skoscope import Workspace
from skoscope.errors import InputError
from skoscope.model.edits import AddLabel, AddNotation, Create, Deprecate, RemoveLabel, Rename
from tests.support import EX, chain, diamonds, turtle_of, workspace_of

TAXES = """
:tax a skos:Concept ; skos:prefLabel "Tax"@en, "Steuer"@de ; skos:notation "F.1" .
:income a skos:Concept ; skos:prefLabel "Income tax"@en, "Einkommensteuer"@de ;
    skos:altLabel "Tax on income"@en ; skos:hiddenLabel "Incom tacks"@en .
:taxi a skos:Concept ; skos:prefLabel "Taxi driver"@en, "Taxifahrer"@de .
:road a skos:Concept ; skos:prefLabel "Road (tax-free)"@en, "Straße"@de, "Chaussée"@fr .
"""


@pytest.fixture(scope="module")
def taxes():
    with workspace_of(TAXES) as workspace:
        yield workspace


def matched(workspace, text, **options):
    return [each.matched for each in workspace.complete(text, **options)]


def test_whole_labels_come_first_then_beginnings_then_words(taxes):
    assert matched(taxes, " TAX ") == ["Tax", "Taxi driver", "Tax on income", "Road (tax-free)"]
    assert matched(taxes, "tax", limit=2) == ["Tax", "Taxi driver"]


def test_the_wanted_language_is_matched_first_and_shown(taxes):
    first, second, *_ = taxes.complete("tax", language="de-AT")
    assert (first.label, first.matched, first.language) == ("Steuer", "Tax", "en")
    assert second.matched == "Taxifahrer"


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("strasse", "road", "preferred"),
        ("STRAß", "road", "preferred"),
        ("chaussee", "road", "preferred"),
        ("f.1", "tax", "notation"),
        ("tacks", "income", "hidden"),
        ("on   inc", "income", "alternative"),
    ],
)
def test_any_spelling_of_any_name_is_found(taxes, text, name, kind):
    assert [(each.uri, each.kind) for each in taxes.complete(text)] == [(EX + name, kind)]


@pytest.mark.parametrize("text", ["", "  ", "ax", "tax\0", "tax\1", "\ud800", "tax" * 999])
def test_what_begins_no_word_finds_nothing(taxes, text):
    assert taxes.complete(text) == []


def test_a_thesaurus_without_labels_completes_nothing():
    with workspace_of(":a a skos:Concept .") as workspace:
        assert workspace.complete("a") == []
        with pytest.raises(InputError, match="at least 1"):
            workspace.complete("a", limit=0)


def test_completion_agrees_with_trying_every_label():
    draw = random.Random(1)
    words = ["a", "ab", "Äb", "abababababab", "b-a", "βα"]
    labels = sorted({" ".join(draw.choices(words, k=draw.randint(1, 5))) for _ in range(400)})
    turtle = "".join(
        f':c{n} a skos:Concept ; skos:prefLabel "{t}"@en .' for n, t in enumerate(labels)
    )

    def plain(text):
        return unicodedata.normalize("NFKD", text).replace("\u0308", "").lower()

    with workspace_of(turtle) as workspace:
        for label in draw.sample(labels, 150):
            text = draw.choice([label, label[: draw.randint(1, len(label))].strip()])
            wanted = plain(text)
            fitting = [t for t in labels if re.search(r"(?<!\w)" + wanted, plain(t))]

            def rank(t, wanted=wanted):
                return plain(t) != wanted, not plain(t).startswith(wanted), len(t)

            found = matched(workspace, text, limit=1000)
            assert sorted(found) == fitting
            assert [*map(rank, found)] == sorted(map(rank, fitting))


def test_completion_after_edits_is_that_of_a_fresh_load(tmp_path):
    edits = [
        AddLabel("Taxi driver", "Tax cab driver"),
        Create("Tax haven", uri=EX + "haven"),
        RemoveLabel("Income tax", "Tax on income"),
        Deprecate("Tax"),
        AddNotation("Tax haven", "TAX"),
        Rename("Tax haven", "Paradiso", "it"),
    ]
    with workspace_of(TAXES) as workspace:
        workspace.complete("tax")
        for edit in edits:
            workspace.edit(edit)
            workspace.export(tmp_path / "now.ttl")
            with Workspace() as fresh:
                fresh.load(tmp_path / "now.ttl")
                for asked in product(["t", "tax", "para"], ["en", "de"], [1, 3, 10]):
                    options = dict(zip(("text", "language", "limit"), asked, strict=True))
                    assert workspace.complete(**options) == fresh.complete(**options)


def test_every_path_to_the_top_is_listed_the_shortest_first():
    parents = {"a": [], "b": [], "c": ["a"], "d": ["c", "b"], "e": ["d", "c"], "f": ["e"]}
    with workspace_of(turtle_of(parents)) as workspace:
        found = workspace.paths("e")
        ways = ["".join(concept.label for concept in path) for path in found.paths]
        assert (sorted(ways), ways[-1], found.total) == (["acde", "ace", "bde"], "acde", 3)
        assert workspace.paths("a").total == 1


@pytest.mark.parametrize(
    ("parents", "foot", "listed", "total"),
    [(diamonds(40), "j40", 100, 2**40), (chain(300), "c299", 1, 1)],
)
def test_paths_are_counted_however_many_or_long(parents, foot, listed, total):
    with workspace_of(turtle_of(parents)) as workspace:
        found = workspace.paths(foot)
    assert (len(set(found.paths)), found.total) == (listed, total)
