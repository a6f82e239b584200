"""Where a new concept goes, and which concepts are in the wrong place."""

import json
import random

import numpy as np
import pytest

from skoscope import Workspace, edits
from skoscope.errors import InputError
from skoscope.indexing.placement.links import Links
from skoscope.model.arrays import Rows
from skoscope.service.placement.misplaced import misplaced
from tests.support import EX, workspace_of

KINDS = [
    *("bread", "cheese", "sauce", "soup"),
    *("hammer", "ladder", "brush", "wheel"),
    *("violin", "drum", "flute", "horn"),
]


def invented_words(seed):
    chance = random.Random(seed)
    while True:
        yield "".join(chance.choice("bdfgklmnprtvz") + chance.choice("aiou") for _ in range(3))


def concept(name, label, parents=(), language="en", definition=None):
    lines = [f':{name} a skos:Concept ; skos:prefLabel "{label}"@{language}']
    lines += [f"skos:broader :{parent}" for parent in parents]
    lines += [f'skos:definition "{definition}"@{language}'] if definition else []
    return " ; ".join(lines) + " ."


def goods(pattern="{word} {kind}", language="en", definition=None):
    """Three classes of four kinds, each with twelve sorts such as `:bread3`."""
    words, classes = invented_words(0), ["food", "tool", "instrument"]
    lines = [concept(name, name, (), language) for name in classes]
    for number, kind in enumerate(KINDS):
        lines.append(concept(kind, kind, [classes[number // 4]], language))
        for sort in range(12):
            parts = {"word": next(words), "kind": kind}
            text = definition and definition.format(**parts)
            lines.append(concept(f"{kind}{sort}", pattern.format(**parts), [kind], language, text))
    return "\n".join(lines)


@pytest.fixture(scope="module")
def shop():
    with workspace_of(goods()) as workspace:
        yield workspace


def first_parent(workspace, label, **options):
    return workspace.place(label, **options)[0].parents[0]


def test_the_head_decides_and_the_siblings_are_the_reason(shop):
    [found] = shop.place("cheese bread")
    best = found.parents[0]
    assert (best.uri, found.existing, found.note) == (EX + "bread", (), None)
    sure, *others = shop.place("rye bread")[0].parents
    assert sure.score > 0.5 > sum(each.score for each in others)
    assert len(best.siblings) == 3
    assert all(
        each.label.endswith(" bread") and each.label in best.reason for each in best.siblings
    )


@pytest.mark.parametrize(
    ("pattern", "language", "label"),
    [
        ("{kind} de {word}", "fr", "bread de cheese"),
        ("{word}{kind}", "de", "Cheesebread"),
        ("{kind}, {word}", "en", "Bread, Cheese"),
        ("{word} {kind}", "tlh", "cheese bread"),
    ],
)
def test_where_the_head_stands_is_learnt_from_the_thesaurus(pattern, language, label):
    with workspace_of(goods(pattern, language)) as workspace:
        assert first_parent(workspace, label).label == "bread"


def test_a_definition_places_a_label_that_says_nothing(shop):
    definition = "A soup that is eaten with bread"
    with workspace_of(goods("{word}", definition="A {kind} that is sold as {word}")) as defined:
        for workspace in defined, shop:
            assert first_parent(workspace, "Xyxxy", definition=definition).label == "soup"


def test_a_label_that_is_like_nothing_gets_a_note_and_no_parent(shop):
    for label in "Xyxxy", "?!", "東京":
        [found] = shop.place(label)
        assert found.parents == ()
        assert "No concept has a similar label" in found.note


def test_a_label_that_is_taken_says_so_and_is_not_its_own_parent(shop):
    [found] = shop.place(" BREAD ")
    assert [each.uri for each in found.existing] == [EX + "bread"]
    assert 'is already a label of "bread"' in found.note
    assert EX + "bread" not in [each.uri for each in found.parents]


def test_an_answer_does_not_depend_on_what_else_is_asked(shop):
    wanted = ["tin horn", ("pea soup", "A soup of peas"), "Xyxxy", "tin horn"]
    together = shop.place(wanted, limit=2)
    assert together == [shop.place([each], limit=2)[0] for each in wanted]
    assert shop.place([]) == []


def test_an_edit_counts_at_once_and_a_deprecated_concept_is_no_parent():
    with workspace_of(goods()) as workspace:
        assert first_parent(workspace, "rye bread").label == "bread"
        workspace.edit(edits.Deprecate("bread"))
        [found] = workspace.place("rye bread", limit=50)
        assert found.parents[0].label == "food"
        assert EX + "bread" not in [each.uri for each in found.parents]


def test_a_thesaurus_with_few_links_or_none_says_so():
    flat = concept("bread", "bread") + concept("rye", "rye bread")
    with workspace_of(flat) as workspace:
        [found] = workspace.place("wheat bread")
        assert (found.parents, "no hierarchy" in found.note) == ((), True)
        assert misplaced(workspace, workspace.revision(), strict=False) == []
        workspace.edit(edits.AddParent("rye bread", "bread"))
        [found] = workspace.place("wheat bread")
        assert (found.parents[0].label, "too few" in found.note) == ("bread", True)
        assert misplaced(workspace, workspace.revision(), strict=False) == []


def test_each_label_is_placed_among_the_labels_of_its_own_language():
    words = invented_words(1)
    german = [concept("bread", "Brot", language="de"), concept("soup", "Suppe", language="de")]
    for sort in range(12):
        for kind in KINDS:
            head = {"bread": "brot", "soup": "suppe"}.get(kind, f"zeug{kind[::-1]}")
            german.append(concept(f"{kind}{sort}", next(words).title() + head, language="de"))
    with workspace_of(goods() + "\n".join(german)) as workspace:
        found = workspace.place(["Dinkelbrot", "tin horn", "Linsensuppe"])
    assert [each.parents[0].label for each in found] == ["Brot", "horn", "Suppe"]


def test_what_was_learnt_serves_the_next_command_until_an_edit(tmp_path):
    def placed():
        steps = set()
        with Workspace(tmp_path) as workspace:
            workspace.progress = lambda step, *_: steps.add(step)
            return workspace.place("tin horn"), "Learning from the hierarchy" in steps

    workspace_of(goods(), path=tmp_path).close()
    found, learning = placed()
    assert (learning, placed()) == (True, (found, False))
    with Workspace(tmp_path) as workspace:
        workspace.edit(edits.Move(EX + "horn0", "bread"))
    assert placed()[1]


def test_a_language_with_few_labels_is_enough():
    german = ':bread skos:prefLabel "Brot"@de . :bread0 skos:prefLabel "Roggenbrot"@de .'
    with workspace_of(goods() + german) as workspace:
        assert first_parent(workspace, "Dinkelbrot", language="de-AT").label == "Brot"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("new.jsonl", '{"label": "a"}\n{"name": "b"}', 'line 2 has no "label"'),
        ("new.jsonl", '{"label": 7}', "line 1: The new concept has no label"),
        ("new.json", '[{"label": "a", "definition": ["b"]}]', "item 1: .* must be text"),
        ("new.txt", "\n", "holds no label"),
        ("new.txt", '{"label": "a"}', "Name it .jsonl"),
        ("new.csv", "label\na", "is not a .jsonl"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(shop, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        shop.place(tmp_path / name)


def test_files_of_each_kind_give_the_same(shop, tmp_path):
    record = json.dumps({"label": "tin horn", "definition": None, "comment": 1})
    for name, content in ("a.jsonl", record), ("a.json", f"[{record}]"), ("a.txt", "tin horn\n\n"):
        (tmp_path / name).write_text(content)
        assert shop.place(tmp_path / name) == shop.place("tin horn")


def test_a_moved_concept_comes_first_with_its_former_parent(shop):
    assert misplaced(shop, shop.revision()) == []
    with workspace_of(goods()) as workspace:
        workspace.edit(edits.Move(EX + "soup3", "violin"))
        first = misplaced(workspace, workspace.revision(), strict=False)[0]
        assert first.concept.uri == EX + "soup3"
        assert (first.parent.label, first.better.label) == ("violin", "soup")


def test_a_concept_one_level_too_high_is_found():
    with workspace_of(goods()) as workspace:
        workspace.edit(edits.Move(EX + "soup3", "food"))
        first = misplaced(workspace, workspace.revision(), strict=False)[0]
        assert (first.concept.uri, first.better.label) == (EX + "soup3", "soup")


@pytest.mark.parametrize("seed", range(3))
def test_no_move_closes_a_cycle_or_repeats_a_link(seed):
    chance = random.Random(seed)
    lines = [
        concept(f"c{n}", f"{' '.join(chance.sample(KINDS, 2))} {n}", parents)
        for n in range(150)
        for parents in [{f"c{chance.randrange(n)}" for _ in range(2 * bool(n))}]
    ]
    with workspace_of("\n".join(lines)) as workspace:
        revision = workspace.revision()
        moves = misplaced(workspace, revision, strict=False, limit=150)
        assert len({move.concept for move in moves}) == len(moves) > 50
        for move in moves:
            node, old, new = (
                revision.names.find(each.uri) for each in (move.concept, move.parent, move.better)
            )
            assert node not in revision.hierarchy.subsumers[new]
            assert old in revision.thesaurus.parents[node]
            assert new not in revision.thesaurus.parents[node]


def test_before_a_concept_was_added_its_children_were_under_its_parents():
    parents = Rows.from_pairs(np.array([2, 2, 3, 3, 4]), np.array([0, 1, 2, 0, 3]), 5)
    earlier = Links(parents, np.ones(5, bool)).before(np.array([2])).parents
    assert [earlier[n].tolist() for n in range(5)] == [[], [], [], [0, 1], [3]]


def test_embeddings_place_a_label_that_shares_no_word(embedding_model, tmp_path):
    import skoscope

    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        workspace.demo()
        assert first_parent(workspace, "Peaches", embeddings=embedding_model).label == "Fruit"
