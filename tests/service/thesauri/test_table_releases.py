"""A table that is loaded over a thesaurus changes what its columns hold, and nothing else."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import skoscope
from skoscope.errors import ConflictError
from skoscope.model.edits import AddLabel, Create, RemoveLabel, Rename
from skoscope.model.statements import rows_in
from skoscope.model.vocabulary import local_name
from tests.support import EX, turtle_file, workspace_of

PETS = """
:scheme a skos:ConceptScheme ; dct:license :licence ; skos:hasTopConcept :animal .
:animal a skos:Concept ; skos:prefLabel "Animals"@en, "Tiere"@de ; skos:inScheme :scheme ;
    skos:narrower :dog, :cat, :fish, <doi:10.1/bird> ; dct:created "2001" ; skos:notation "1", "A" .
:dog a skos:Concept ; skos:prefLabel "Dogs"@en, "Hunde"@de ; skos:altLabel "Hounds"@en, "=K9"@en ;
    skos:broader :animal ; skos:inScheme :scheme ; skos:related :cat ; dct:created "2002" ;
    skos:scopeNote "Tame.\\n  Not wolves. "@en-GB ; skos:exactMatch <doi:10.1/dog>, :hund .
:cat a skos:Concept ; skos:prefLabel "Cats"@en ; skos:broader :animal ; skos:inScheme :scheme ;
    skos:related :dog ; skos:definition [ <http://www.w3.org/1999/02/22-rdf-syntax-ns#value>
    "Small."@en ; dct:source "Dictionary" ] .
:fish a skos:Concept ; skos:prefLabel "Fische"@de ; skos:broader :animal ; skos:inScheme :scheme .
<doi:10.1/bird> a skos:Concept ; skos:prefLabel "Birds"@en ; skos:broader :animal .
:cur a skos:Concept ; skos:prefLabel "Curs"@en ; skos:altLabel "Mutts"@en ; owl:deprecated true ;
    dct:isReplacedBy :dog .
:group a skos:Collection ; skos:prefLabel "Furry"@en ; skos:member :dog, :cat .
"""
LABELS_IN_XL = """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:a a skos:Concept ; xl:prefLabel :a1 ; xl:altLabel :a2 .
:a1 xl:literalForm "Ale"@en ; dct:created "2001" .
:a2 xl:literalForm "Beer"@en ; dct:created "2002" .
"""
TABLES = ["table.csv", "table.xlsx", "table.tsv"]


@pytest.fixture
def pets():
    with workspace_of(PETS) as workspace:
        yield workspace


def statements(workspace):
    rows = rows_in(workspace.record.statements(workspace.entry()))
    return {(s.removeprefix(EX), local_name(p), o.removeprefix(EX)) for s, p, o, *_ in rows}


def loaded(workspace, file, **options):
    """The statements that loading adds, and those that it removes."""
    before = statements(workspace)
    workspace.load(file, name="thesaurus", **options)
    return statements(workspace) - before, before - statements(workspace)


def exported(workspace, folder, **changes):
    """An export in which some rows have other cells, or are gone where their change is None."""
    path = folder / "table.csv"
    workspace.export(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["uri"]: row for row in csv.DictReader(file)}
    for name, cells in changes.items():
        row = rows.pop(EX + name, {"uri": EX + name})
        rows |= {} if cells is None else {EX + name: row | cells}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows.values() for key in row}))
        writer.writeheader()
        writer.writerows(rows.values())
    return path


def written(folder, text, name="table.csv"):
    (folder / name).write_text(text.replace("~", EX))
    return folder / name


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("edited", [False, True])
def test_an_unchanged_export_makes_no_revision(pets, tmp_path, name, edited):
    if edited:
        pets.edit(Rename("Dogs", "Canines"), Create("Ants", ("Animals",)))
    pets.export(tmp_path / name)
    assert pets.load(tmp_path / name, name="thesaurus").revision == 1 + edited


@pytest.mark.parametrize("file", ["yso-archaeology.ttl", "uat-skos-xl.rdf.gz", "uat-5.0.0.rdf.gz"])
def test_nor_does_that_of_a_published_thesaurus(data, tmp_path, file):
    with skoscope.load(data / "thesauri" / file) as workspace:
        for name in TABLES:
            workspace.export(tmp_path / name)
            assert workspace.load(tmp_path / name, name=workspace.entry().thesaurus).revision == 1


def test_changed_cells_change_their_statements_alone(pets, tmp_path):
    dog = {"altLabel@en": "'=K9\nPooches", "broader": EX + "cat", "scopeNote@en": "Tame."}
    table = exported(pets, tmp_path, dog=dog | {"related": ""}, cat={"related": ""})
    assert loaded(pets, table) == (
        {
            ("dog", "altLabel", "Pooches"),
            ("dog", "scopeNote", "Tame."),
            ("dog", "broader", "cat"),
            ("cat", "narrower", "dog"),
        },
        {
            ("dog", "altLabel", "Hounds"),
            ("dog", "scopeNote", "Tame.\n  Not wolves. "),
            ("dog", "broader", "animal"),
            ("animal", "narrower", "dog"),
            ("dog", "related", "cat"),
            ("cat", "related", "dog"),
        },
    )
    assert pets.load(table, name="thesaurus").revision == 2


def test_a_new_row_joins_the_scheme_and_a_missing_row_leaves_nothing_dangling(pets, tmp_path):
    table = exported(pets, tmp_path, cat=None, plant={"prefLabel@en": "Plants"})
    added, removed = loaded(pets, table)
    assert added == {
        ("plant", "type", "http://www.w3.org/2004/02/skos/core#Concept"),
        ("plant", "prefLabel", "Plants"),
        ("plant", "inScheme", "scheme"),
        ("scheme", "hasTopConcept", "plant"),
    }
    assert all("cat" in statement or statement[0].startswith("_:") for statement in removed)
    assert not [s for s in statements(pets) if "cat" in s or s[0].startswith("_:")]
    again = pets.load(table, name="thesaurus")
    assert again.revision == 2
    assert f"no row were left out: {EX}cat" in again.warnings[-1]


def test_columns_and_languages_that_the_table_lacks_stay(pets, tmp_path):
    rows = "~animal,Animaux\n~dog,Chiens\n~cat,Chats\n~fish,\ndoi:10.1/bird,Oiseaux\n"
    added, removed = loaded(pets, written(tmp_path, "uri,label@fr\n" + rows))
    assert {uri for uri, *_ in added} == {"animal", "dog", "cat", "doi:10.1/bird"}
    assert ({predicate for _, predicate, _ in added}, removed) == ({"prefLabel"}, set())


def test_annifs_vocabulary_is_read_in_the_language_that_it_was_written_in(pets, tmp_path):
    pets.export(path := tmp_path / "table.tsv", language="de")
    path.write_text(path.read_text().replace("Hunde", "Köter").replace("Cats [en]", "Katzen"))
    assert loaded(pets, path) == (
        {("dog", "prefLabel", "Köter"), ("cat", "prefLabel", "Katzen")},
        {("dog", "prefLabel", "Hunde")},
    )
    assert pets.show("Cats", language="de").label == "Katzen"


def test_a_row_deprecates_a_concept_or_brings_one_back(pets, tmp_path):
    retired, back = {"deprecated": "yes", "replacedBy": EX + "cat"}, {"deprecated": ""}
    table = exported(pets, tmp_path, dog=retired, cur=back | {"replacedBy": ""})
    pets.load(table, name="thesaurus")
    assert [concept.label for concept in pets.show(EX + "dog").replacements] == ["Cats"]
    assert pets.show("Mutts").uri == EX + "cur"


def test_labels_in_skos_xl_stay_so(tmp_path):
    with workspace_of(LABELS_IN_XL) as workspace:
        added, removed = loaded(workspace, exported(workspace, tmp_path, a={"altLabel@en": "Brew"}))
    assert {(p, o) for _, p, o in added} >= {("literalForm", "Brew")}
    assert ("a", "altLabel", "Brew") not in added
    assert removed == {
        ("a", "altLabel", "a2"),
        ("a2", "literalForm", "Beer"),
        ("a2", "created", "2002"),
    }


def test_edits_made_after_the_export_are_kept(pets, tmp_path):
    pets.edit(Create("Ants", ("Animals",), uri=EX + "ant"))
    table = exported(pets, tmp_path, ant={"prefLabel@en": "Emmets", "broader": EX + "cat"})
    pets.edit(AddLabel("Ants", "Formicidae"), Create("Bees", ("Animals",)))
    added, removed = loaded(pets, table)
    assert {("ant", "prefLabel", "Emmets"), ("ant", "broader", "cat")} < added
    assert removed == {
        ("ant", "prefLabel", "Ants"),
        ("ant", "broader", "animal"),
        ("animal", "narrower", "ant"),
    }
    pets.load(turtle_file(tmp_path, PETS + ':dog skos:altLabel "Pups"@en .'))
    assert pets.show("Formicidae").label == "Emmets"


def test_a_cell_and_a_later_edit_can_conflict(pets, tmp_path):
    table = exported(pets, tmp_path, dog={"prefLabel@en": "Doggies"})
    pets.edit(Rename("Dogs", "Canines"))
    with pytest.raises(ConflictError, match=r"preferred label \(en\)"):
        pets.load(table, name="thesaurus")
    pets.load(table, name="thesaurus", prefer="release")
    assert pets.show(EX + "dog").label == "Doggies"


def test_with_replace_a_table_is_the_whole_thesaurus(pets, tmp_path):
    _, removed = loaded(pets, exported(pets, tmp_path), replace=True)
    assert ("scheme", "license", "licence") in removed


@st.composite
def tables(draw):
    ids = [1, 2, *sorted(draw(st.sets(st.integers(3, 7))))]
    words = st.lists(st.sampled_from(["x", "y y", "=z"]), max_size=2).map(";".join)
    rows = [
        f"{id},C{id},{draw(st.sampled_from(['', *ids[:at]]))},{draw(words)},"
        f"{draw(st.sampled_from(['', *ids[:at]]))},{draw(words)}\n"
        for at, id in enumerate(ids)
    ]
    return "id,label,parent,synonyms,related,note\n" + "".join(rows)


@settings(max_examples=10)
@given(tables(), tables())
def test_a_table_over_a_table_gives_the_thesaurus_of_the_second(tmp_path_factory, first, second):
    folder = tmp_path_factory.mktemp("tables")
    with skoscope.load(written(folder, first)) as updated:
        updated.load(written(folder, second))
        updated.export(folder / "updated.csv")
    with skoscope.load(folder / "table.csv") as fresh:
        fresh.export(folder / "fresh.csv")
    assert (folder / "updated.csv").read_text().replace("table@2", "table@1") == (
        folder / "fresh.csv"
    ).read_text()


def test_a_table_that_shows_a_removal_made_here_does_not_publish_it(pets, tmp_path):
    pets.edit(RemoveLabel("Dogs", "Hounds"))
    pets.export(table := tmp_path / "table.csv")
    table.write_text(table.read_text().replace("Cats", "Felines"))
    assert ("cat", "prefLabel", "Felines") in loaded(pets, table)[0]
    public = pets.public_revision().thesaurus.labels["text"].to_pylist()
    assert {"Hounds", "Cats"} <= set(public)
