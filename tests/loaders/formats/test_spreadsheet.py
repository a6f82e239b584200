import io

import openpyxl
import pytest

from skoscope.errors import InputError

TREE = {("Pets", "Animals"), ("Dogs", "Pets"), ("Cats", "Pets"), ("Birds", "Animals")}
LAYOUTS = [
    "Term,Broader term\nDogs,Pets\nCats,pets \nPets,Animals\nBirds,Animals\nAnimals,",
    "id,name,parent_id\n1,Animals,0\n2,Pets,1.0\n3,Dogs,2\n4,Cats,2\n5,Birds,1",
    "Our terms\n\nCode;Label;Parent\nA;Animals;-\nA1;Pets;A\nx;Dogs;A1\ny;Cats;Pets\nB;Birds;A",
    'Term,NT\nAnimals,"Pets, Birds"\nPets,Dogs|Cats\nDogs,\nCats,\nBirds,',
    "Term,NT\nAnimals,Pets\n,Birds\nPets,Dogs\nPets,Cats\nDogs,\nCats,\nBirds,",
    "Category,Parent\nAnimals,\nPets,Animals\nBirds,Animals\nDogs,Pets\nCats,Pets",
    "Level 1,Level 2,Level 3\nAnimals,Pets,Dogs\nAnimals,Pets,Cats\nAnimals,Birds,",
    "Level 1,Level 2,Level 3\nAnimals,Pets,Dogs\n,,Cats\n,Birds,",
    "Level 1,Level 2,Level 3\nAnimals,Pets,Dogs\nAnimals,,Cats\nAnimals,Birds,Birds",
    "id,L1,L2,L3\n1,Animals\n2,,Pets\n3,,,Dogs\n4,,,Cats\n5,,Birds",
    "Category,Subcategory,Term\nAnimals,Pets,Dogs\n,,Cats\nAnimals,,Birds",
]


def tree(said):
    label = dict(said["prefLabel"])
    links = said["broader"] | {(below, above) for above, below in said["narrower"]}
    return {(label[below], label[above]) for below, above in links}


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
def test_every_layout_gives_the_same_tree(read, text):
    said = read("terms.csv", text)
    assert (tree(said), said.warnings) == (TREE, "")


def test_a_workbook_is_the_same_as_its_csv_under_any_name(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for line in LAYOUTS[1].split("\n"):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(saved)
    assert read("new.xlsx", saved.getvalue()).rows == read("old.csv", LAYOUTS[1]).rows


def test_labels_notes_languages_and_entry_terms(read):
    said = read(
        "terms.csv",
        "Term (English),Term_de,Synonyms [en],SN,USE,BT,Shelf\n"
        'Dogs,Hunde,"Hounds; Curs, wild",Tame; or not,,Pets,3\nCanines,,,,Dogs,,\n',
    )
    assert said["prefLabel"] == {("Dogs", "Dogs@en"), ("Dogs", "Hunde@de")}
    assert {text for _, text in said["altLabel"]} == {"Hounds@en", "Curs, wild@en", "Canines@en"}
    assert said["scopeNote"] == {("Dogs", "Tame; or not")}
    assert '"Shelf"' in said.warnings
    assert '"Pets" on line 2' in said.warnings


def test_a_label_under_two_parents_is_one_concept_unless_ids_differ(read):
    merged = read("a.csv", "Level 1,Level 2\nArt,Other\nLaw,Other")
    assert merged["broader"] == {("Other", "Art"), ("Other", "Law")}
    assert '"Other"' in merged.warnings
    apart = read("a.csv", "Level 1,Level 2,ID\nArt,Other,1\nLaw,Other,2")
    assert (apart["broader"], apart.warnings) == ({("1", "Art"), ("2", "Law")}, "")


def test_a_row_without_a_label_is_reported(read):
    assert "no label: line 3" in read("a.csv", "id,label\n1,Art\n2,").warnings


def test_annifs_files(read):
    tsv = read("v.tsv", "<http://x.org/a>\tTerm\n<http://x.org/b>\tName\t12\n<http://x.org/c>\n")
    assert tsv["prefLabel"] == {("a", "Term"), ("b", "Name")}
    csv = read(
        "v.csv", "uri,notation,label_en,label_smn\nhttp://x.org/b,12,B,Bb\nhttp://x.org/c,,,"
    )
    assert csv["prefLabel"] == {("b", "B@en"), ("b", "Bb@smn")}
    for said in tsv, csv:
        assert (said["notation"], said["deprecated"]) == ({("b", "12")}, {("c", "true")})


def test_an_exported_table_is_taken_at_its_word(read):
    said = read(
        "out.csv",
        "uri,prefLabel@en-GB,altLabel@en,broader,exactMatch,deprecated,replacedBy\n"
        "http://x.org/a,'=1+1,\"a; b|c\n'tis\",,http://y.org/a;b,,\n"
        "http://x.org/b,,,http://x.org/a,,false,\nhttp://x.org/c,,,,,true,http://x.org/a\n",
    )
    assert said["prefLabel"] == {("a", "=1+1@en-GB")}
    assert said["altLabel"] == {("a", "a; b|c@en"), ("a", "'tis@en")}
    assert (said["broader"], said["exactMatch"]) == ({("b", "a")}, {("a", "a;b")})
    assert (said["deprecated"], said["isReplacedBy"]) == ({("c", "true")}, {("c", "a")})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Dogs,Pets", "header"),
        ("id,label\n1,A\n1,B", "line 3.*same id.*line 2"),
        ("id,label,parent\n1,A,\n2,A,\n3,B,A", "line 4.*any of 2"),
        ("label,parent\nDogs, wild,Pets", "line 2.*more cells"),
        ("label,deprecated\nA,soon", "line 2.*neither yes nor no"),
        ("label,parent\n,A", "line 2.*names no concept"),
    ],
)
def test_a_fault_is_named(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read("terms.csv", text)


@pytest.mark.parametrize("spelling", ["big cats", "Big cats.", "\uff22ig cats"])
def test_a_level_that_is_spelt_in_two_ways_is_reported(read, spelling):
    table = "Level 1,Level 2\nBig cats,Lion\n{},Tiger\nBirds,lion"
    warnings = read("levels.csv", table.format(spelling)).warnings
    assert f'concepts: "Big cats" on line 2 / "{spelling}" on line 3. If' in warnings
    assert not read("levels.csv", table.format("Big\xa0cats")).warnings
