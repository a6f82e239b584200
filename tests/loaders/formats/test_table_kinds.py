"""Tables and lists as their publishers lay them out. The inputs are model-written."""

import random

import openpyxl
import pytest

from skoscope.errors import InputError
from skoscope.loaders.formats.nested_codes import code_parents
from skoscope.loaders.formats.spreadsheet import read_spreadsheet
from skoscope.model.progress import silent
from skoscope.model.reading import ColumnsError
from skoscope.model.statements import rows_in

X = "http://x.example/"
TREE = {("Pets", "Animals"), ("Dogs", "Pets"), ("Cats", "Pets"), ("Birds", "Animals")}
NAMES = ["Animals", "Pets", "Dogs", "Cats", "Birds"]


def beside(header, *columns):
    columns = [NAMES if column is NAMES else column.split(" ") for column in columns]
    return "\n".join([header, *map(",".join, zip(*columns, strict=True))]).lstrip()


TABLES = {
    "parents by label": beside("Term,Sits under", NAMES, " Animals Pets Pets Animals"),
    "parents by id": beside("id,label,up", "1 2 3 4 5", NAMES, " 1 2 2 1"),
    "no known heading": beside("Fogalom,Szülő", NAMES, " Animals Pets Pets Animals"),
    "no known heading, ids": beside("Azon,Név,Szülő", "7 3 9 4 5", NAMES, "0 7 3 3 7"),
    "spaces": beside("Azon,Név,Szülő", "7 3 9 4 5", NAMES, " 7 3 3 7").replace(",", ", "),
    "no header": beside("", "7 3 9 4 5", NAMES, " 7 3 3 7"),
    "no header, labels": beside("", NAMES, " Animals Pets Pets Animals"),
    "children": beside("Term,Has", NAMES, "Pets|Birds Dogs|Cats   "),
    "French": beside("Libellé,Terme générique", NAMES, " Animals Pets Pets Animals"),
    "Spanish": beside("Termino,TG", NAMES, " Animals Pets Pets Animals"),
    "depth": beside("level,notation,prefLabel", "0 1 2 2 1", "a b c d e", NAMES),
    "depth by content": beside("Rang,Term", "1 2 3 3 2", NAMES),
    "depth in digits": beside("Level,Term", "2 4 6 6 4", NAMES),
    "dotted codes": beside("Code,Description", "1 1.1 1.1.1 1.1.10 1.10", NAMES),
    "sections": beside("Code,Title", "A 01 01.1 01.2 02", NAMES),
    "digits": beside("Kod,Opis", "1 11 111 112 12", NAMES),
    "zeros": beside("Notation,Caption", "500 510 512 516 520", NAMES),
    "an empty parent": beside("Code,Parent,Name", "1 1.1 1.1.1 1.1.2 1.2", "    ", NAMES),
    "an empty label": beside("Code,Label,Description", "1 1.1 1.1.1 1.1.2 1.2", "    ", NAMES),
    "by depth": "Level,Code,Name\n1,1,Animals\n2,11,Pets\n2,12,Birds\n3,111,Dogs\n3,112,Cats",
    "unknown levels": "Realm,Group,Kind\nAnimals,Pets,Dogs\nAnimals,Pets,Cats\nAnimals,Birds,",
    "levels with codes": "Level 1 code,Level 1 name,Level 2 code,Level 2 name,L3 code,L3 name\n"
    "1,Animals,11,Pets,5,Dogs\n1,Animals,11,Pets,6,Cats\n1,Animals,12,Birds,,",
    "paths": "id,name\n1,Animals > Pets > Dogs\n2,Animals > Pets > Cats\n3,Animals > Birds",
    "a total": beside("Term,BT,Uses", NAMES, " Animals Pets Pets Animals", "9 8 7 6 5")
    + "\nTotal,,35\nSource: our catalogue",
    "longer headings": beside("Seq.,2022 Code,2022 Title", "1 2 3 4 5", "1 11 111 112 12", NAMES),
    "letters": beside("Klasse,Bezeichnung DE", "A AB ABA ABC AC", NAMES),
    "relations": "Term,Tag,To\nDogs,BT,Pets\nPets,NT,Cats\nPets,BT,Animals\nBirds,BT,Animals",
    "a block above": "Title,Zoo\nAuthor,Us\n\n"
    + beside("Wort,Gehört zu,Anzahl", NAMES, " Animals Pets Pets Animals", "9 8 7 6 5"),
    "IPTC": "Media Topics\n"
    + beside(
        "NewsCode-URI,Level1/NewsCode,Level2/NewsCode,Level3/NewsCode,Name (en-GB)",
        " ".join(f"{X}{n}" for n in range(5)),
        *("t:0    ", " t:1   t:4", "  t:2 t:3 "),
        NAMES,
    ),
    "Opentheso": "rdf:type,URI,identifier,skos:prefLabel@fr,skos:narrower,narrowerId\n"
    f"skos:Collection,{X}g,g,Zoo,,\nskos:Concept,{X}1,1,Animals,{X}2##{X}5,2##5\n"
    f"skos:Concept,{X}2,2,Pets,{X}3##{X}4,3##4\n"
    + "\n".join(f"skos:Concept,{X}{n},{n},{NAMES[n - 1]},," for n in (3, 4, 5)),
    "SKOS Play": f"ConceptScheme URI,{X}\nPREFIX,x,{X}\ndct:title,Name\nskos:prefLabel@en,Zoo\n"
    + beside(
        "URI,skos:prefLabel@en,^skos:narrower", "x:a x:b x:c x:d x:e", NAMES, " x:a x:b x:b x:a"
    ),
}
LISTS = {
    "tabs": "Animals\n\tPets\n\t\tDogs\n\t\tCats\n\tBirds\n",
    "from a spreadsheet": "Animals\t\t\n\tPets\t\n\t\tDogs\n\t\tCats\n\tBirds\t\n",
    "bullets": "- Animals\n  - Pets\n    - Dogs\n\n    - Cats\n  - Birds\n",
    "dots": "Animals\n. Pets\n. . Dogs\n. . Cats\n. Birds\n",
    "tags": "Animals\n\tNT: Pets\n\tNT: Birds\nDogs\n\tBT: Pets\nCats\n\tBT: Pets\n",
    "tags once": "Animals\n  NT  Pets\n      Birds\n\nPets\n  NT  Dogs\n      Cats\n",
    "tags at the margin": "Animals\nUB Pets\nUB Birds\n\nPets\nUB Dogs\nUB Cats\n",
    "numbered tags": "Animals\n NT1 Pets\n  NT2 Dogs\n  NT2 Cats\n NT1 Birds\n",
}


class Said:
    def __init__(self, path, content=None, **options):
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        elif content is not None:
            path.write_text(content, encoding="utf-8")
        source = read_spreadsheet(path, silent, **options)
        self.rows, self.warnings = set(rows_in(source.statements)), source.warnings
        [self.reading] = source.readings
        self.label = {row[0]: row[2] for row in self.rows if row[1].endswith("#prefLabel")}
        self.concepts = sum(row[1].endswith("#type") for row in self.rows)
        self.tree = self["broader"] | {pair[::-1] for pair in self["narrower"]}

    def __getitem__(self, name):
        return {
            (self.label.get(uri), self.label.get(value, value) + f"@{tag}" * bool(tag))
            for uri, predicate, value, _, tag in self.rows
            if predicate.endswith(f"#{name}")
        }


@pytest.mark.parametrize("kind", TABLES)
def test_each_kind_of_table_gives_the_tree_and_takes_its_own_roles_back(tmp_path, kind):
    said = Said(tmp_path / "a.csv", TABLES[kind])
    assert (said.tree, said.concepts) == (TREE, 5)
    roles = {c.name: c.role + f"@{c.language}" * bool(c.language) for c in said.reading.columns}
    assert Said(tmp_path / "a.csv", columns=roles).rows == said.rows


@pytest.mark.parametrize("kind", LISTS)
def test_each_kind_of_text_gives_the_tree(tmp_path, kind):
    said = Said(tmp_path / "a.txt", LISTS[kind])
    assert (said.tree, said.concepts, said.warnings) == (TREE, 5, ())


def test_tagged_text_has_entry_terms_and_notes(tmp_path):
    text = "Boats\n UF: Vessels\n SN: Small craft,\n     not ships\nCraft\n USE: Boats\n"
    said = Said(tmp_path / "a.txt", text)
    assert (said.concepts, said["altLabel"]) == (1, {("Boats", "Vessels"), ("Boats", "Craft")})
    assert said["scopeNote"] == {("Boats", "Small craft, not ships")}


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("heading", ["", "Terms\n"])
def test_a_plain_list_keeps_every_term(tmp_path, name, heading):
    terms = ["Boats", "Anemia, Sickle Cell", "Name", "RT PCR", "Law, subject", "Total"]
    said = Said(tmp_path / name, heading + "\n".join(terms))
    assert (set(said.label.values()), said.tree) == (set(terms), set())


@pytest.mark.parametrize(
    "text",
    [
        "id,label\n" + "\n".join(f"{n},T{n} x" for n in (1, 2, 12, 13, 21, 121)),
        "code,label\n" + "\n".join(f"{n},T{n} x" for n in range(1, 130)),
        "code,label\n" + "\n".join(f"C{n},T{n} x" for n in range(1, 30)),
        "code,label\n" + "\n".join(f"{n},T{n} x" for n in range(100, 300)),
        beside("id,label,uses", "1 2 3 4 5", NAMES, "2 1 1 5 3"),
        beside("label,Level,Type", NAMES, "easy hard easy easy hard", "a b a a b"),
        beside("label,batch", NAMES, "1 1 2 2 3"),
    ],
    ids=range(7),
)
def test_no_hierarchy_is_made_up(tmp_path, text):
    assert Said(tmp_path / "a.csv", text).tree == set()


def test_dotted_codes_give_back_any_tree():
    chance = random.Random(1)
    for _ in range(30):
        children, parents = {"1": 0, "2": 0}, {}
        for _ in range(80):
            parent = chance.choice(list(children)[:6])
            children[parent] += 1
            code = f"{parent}.{children[parent]}"
            children[code], parents[code] = 0, parent
        assert code_parents(chance.sample(list(children), len(children))) == parents


def test_columns_that_differ_in_their_language_are_one_field(tmp_path):
    said = Said(
        tmp_path / "a.csv", "code,text_de,text_en,Bezeichnung_fr\n1,Hunde,Dogs,\n2,Katzen,,"
    )
    assert {text for _, text in said["prefLabel"]} == {"Hunde@de", "Dogs@en", "Katzen@de"}


def test_a_level_of_short_capitals_holds_labels(tmp_path):
    said = Said(tmp_path / "a.csv", "Level 1,Level 2\nART,Painting\nLAW,Torts")
    assert said.tree == {("Painting", "ART"), ("Torts", "LAW")}


def test_lines_in_a_cell_are_not_tagged_text(tmp_path):
    said = Said(tmp_path / "a.csv", 'label,synonyms\nBoats,"Craft\nShips\nNote: small\nVessels"')
    assert (said.concepts, len(said["altLabel"])) == (1, 4)


def test_a_concept_may_be_called_total(tmp_path):
    assert Said(tmp_path / "a.csv", "code,label\n1,Men\n2,Women\n9,Total").concepts == 3
    said = Said(tmp_path / "a.csv", "code,label\n1,Men\n2,Women\nTotal,2")
    assert (said.concepts, said.reading.left_out[0].examples) == (2, ("Total, 2",))


def test_a_vocexcel_workbook(tmp_path):
    header = ["Concept IRI*", "Preferred Label*", "Pref. Label Language Code", "Definition*"]
    header += ["Def. Language Code", "Alternate Labels", "Children IRIs"]
    book = {
        "Concept Scheme": [["Concept Scheme"], ["Title*", "Boats"], ["Description*", "All"]],
        "Concepts": [
            ["Concepts"],
            header,
            ["x:1", "boat", "en", "Schwimmt", "de", "craft, vessel", "x:2, x:3"],
            ["x:2", "canoe", "en"],
            ["x:3", "punt", "en"],
            ["x:3", "Kahn", "de"],
        ],
        "Additional Concept Features": [["Concept IRI*", "Exact Matches"], ["x:2", f"{X}other"]],
        "Collections": [["Collection IRI", "Preferred Label", "Members"], ["x:c", "Small", "x:2"]],
        "Prefix Sheet": [["Prefix", "Namespace"], ["x", X]],
    }
    said = Said(tmp_path / "a.xlsx", book)
    assert (set(said.label), len(said.tree)) == ({f"{X}1", f"{X}2", f"{X}3"}, 2)
    assert {text for _, text in said["prefLabel"]} == {"boat@en", "canoe@en", "punt@en", "Kahn@de"}
    assert said["altLabel"] == {("boat", "craft@en"), ("boat", "vessel@en")}
    assert said["definition"] == {("boat", "Schwimmt@de")}
    assert said["exactMatch"] == {("canoe", f"{X}other")}
    assert (said.reading.format, said.reading.sheet) == ("VocExcel workbook", "Concepts")
    assert Said(tmp_path / "a.xlsx", sheet="Concepts").rows == said.rows


def test_the_sheets_of_skos_play_are_one_thesaurus(tmp_path):
    top = [
        ["ConceptScheme URI", X],
        ["URI", "skos:prefLabel", 'skos:altLabel(separator=",")', "skos:broader"],
    ]
    one = [top[0], ["PREFIX", "x", X], top[1], ["x:1", "Boats", "Craft, Vessels"]]
    said = Said(tmp_path / "a.xlsx", {"A": one, "B": [*top, ["x:2", "Punts", None, "x:1"]]})
    assert (said.tree, len(said["altLabel"])) == ({("Punts", "Boats")}, 2)


def test_one_of_several_tables_is_named(tmp_path):
    book = {"Old": [["Term"], ["Boats"]], "New": [["Term"], ["Ships"]]}
    with pytest.raises(ColumnsError, match=r'"Old" and "New".*sheet') as error:
        Said(tmp_path / "a.xlsx", book)
    assert {"Old", "New"} <= set(error.value.reading.sheets)
    assert list(Said(tmp_path / "a.xlsx", sheet="new").label.values()) == ["Ships"]


def test_the_user_names_the_columns(tmp_path):
    with pytest.raises(ColumnsError, match='could hold the labels: "Foo" and "Bar"') as error:
        Said(tmp_path / "a.csv", "Code,Foo,Bar\n1,Dogs,Hunde\n2,Cats,Katzen")
    assert error.value.reading.columns[2].examples == ("Hunde", "Katzen")
    said = Said(tmp_path / "a.csv", columns={"bar": "prefLabel@de", "column 2": "altLabel"})
    assert said["altLabel"] == {("Hunde", "Dogs"), ("Katzen", "Cats")}
    for wrong, cause in ({"Baz": "id"}, 'no column "Baz"'), ({"Foo": "boss"}, "The roles are"):
        with pytest.raises(ColumnsError, match=cause):
            Said(tmp_path / "a.csv", columns=wrong)
    assert not Said(tmp_path / "a.csv", TABLES["digits"], columns={"Kod": "notation"}).tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (beside("Term,Foo,Bar", NAMES, " Animals Pets Pets Animals", "  Birds Birds "), "parent"),
        (beside("Level,Term", "1 1 1 2 2", NAMES), "outline order"),
        ("id,text\n1," + "A long story. " * 20, "no column of labels"),
    ],
    ids=range(3),
)
def test_an_ambiguity_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        Said(tmp_path / "a.csv", text)
