import csv
import json

import openpyxl
import pytest

import skoscope
from skoscope.errors import InputError
from tests.support import EX, workspace_of

THESAURUS = r"""
:scheme a skos:ConceptScheme ; dct:license <https://creativecommons.org/licenses/by/4.0/> .
:a a skos:Concept ; skos:prefLabel "=1+1"@en, "Eins"@de ; skos:notation "007" ;
    skos:altLabel "one, two"@en, "a => b\\c"@en, "+"@en, "#N/A"@en-GB ; skos:hiddenLabel "on" ;
    skos:definition "first\nsecond"@en ; skos:broader :b ;
    skos:exactMatch <http://www.wikidata.org/entity/Q1>, <http://www.wikidata.org/wiki/Q1> .
:b a skos:Concept ; skos:prefLabel "#b\t\"x\""@en ; skos:altLabel "bee"@en ; skos:broader :a ;
    skos:related :c ; skos:closeMatch <urn:isbn:1> .
:c a skos:Concept ; skos:prefLabel "Zeh"@de .
:old owl:deprecated true ; rdfs:label "alt"@de ; dct:isReplacedBy :a, :b .
"""
ROWS = [
    {
        "uri": EX + "a",
        "prefLabel@de": "Eins",
        "prefLabel@en": "=1+1",
        "altLabel@en": "+\na => b\\c\none, two",
        "altLabel@en-GB": "#N/A",
        "hiddenLabel": "on",
        "notation": "007",
        "broader": EX + "b",
        "definition@en": "first second",
        "exactMatch": "http://www.wikidata.org/entity/Q1\nhttp://www.wikidata.org/wiki/Q1",
    },
    {
        "uri": EX + "b",
        "prefLabel@en": '#b "x"',
        "altLabel@en": "bee",
        "broader": EX + "a",
        "related": EX + "c",
        "closeMatch": "urn:isbn:1",
    },
    {"uri": EX + "c", "prefLabel@de": "Zeh", "related": EX + "b"},
    {"uri": EX + "old", "prefLabel@de": "alt", "deprecated": "true", "replacedBy": f"{EX}a\n{EX}b"},
]
ROWS = [row | {"revision": "thesaurus@1"} for row in ROWS]


@pytest.fixture(scope="module")
def workspace():
    with workspace_of(THESAURUS) as workspace:
        yield workspace


def filled(rows):
    headings, *rows = rows
    return [{h: cell for h, cell in zip(headings, row, strict=True) if cell} for row in rows]


def lines_of(workspace, path, **options):
    workspace.export(path, **options)
    return path.read_text(encoding="utf-8").splitlines()


def test_csv_has_a_concept_a_row_and_no_formula(workspace, tmp_path):
    assert workspace.export(tmp_path / "t.csv").rows == 4
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = filled(csv.reader(file))
    guarded = {name: "'" + ROWS[0][name] for name in ("prefLabel@en", "altLabel@en")}
    assert rows == [ROWS[0] | guarded, *ROWS[1:]]


def test_xlsx_has_only_text_cells(workspace, tmp_path):
    workspace.export(tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert filled(sheet.values) == ROWS
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_table_loads_as_the_thesaurus_it_came_from(workspace, name, tmp_path):
    workspace.export(tmp_path / name)
    with skoscope.Workspace() as other:
        other.load(tmp_path / name, name="thesaurus")
        assert lines_of(other, tmp_path / "b.csv") == lines_of(workspace, tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("note", "cause"), [(r"a\u0007b", "control"), ("x" * 40_000, "32,767")], ids=["bell", "long"]
)
def test_what_a_cell_cannot_hold_is_refused_not_cut(note, cause, tmp_path):
    with workspace_of(f':a a skos:Concept ; skos:note "{note}" .') as workspace:
        with pytest.raises(InputError, match=f"note of <{EX}a>.*{cause}"):
            workspace.export(tmp_path / "t.xlsx")
        assert not list(tmp_path.iterdir())


def test_annifs_vocabulary_has_current_concepts_in_one_language(workspace, tmp_path):
    assert lines_of(workspace, tmp_path / "v.tsv", language="en") == [
        f"<{EX}a>\t=1+1\t007",
        f'<{EX}b>\t#b "x"',
        f"<{EX}c>\tZeh [de]",
    ]


def test_synonyms_are_escaped_as_lucene_reads_them(workspace, tmp_path):
    assert lines_of(workspace, tmp_path / "en.txt", language="en") == [
        r"=1+1, \#N/A, a \=> b\\c, one\, two, on",
        r'\#b "x", bee',
    ]
    assert lines_of(workspace, tmp_path / "de.txt", language="DE") == ["Eins, on"]


def test_sssom_declares_a_prefix_for_every_identifier(workspace, tmp_path):
    lines = lines_of(workspace, tmp_path / "m.sssom.tsv", language="en")
    declared = (line[1:].split(": ") for line in lines if line.startswith("#  "))
    prefixes = {json.loads(prefix): json.loads(iri) for prefix, iri in declared}
    rows = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))

    def iri(curie):
        prefix, _, name = curie.partition(":")
        return prefixes[prefix] + name

    assert [(iri(r["subject_id"]), r["predicate_id"], iri(r["object_id"])) for r in rows] == [
        (EX + "a", "skos:exactMatch", "http://www.wikidata.org/entity/Q1"),
        (EX + "a", "skos:exactMatch", "http://www.wikidata.org/wiki/Q1"),
        (EX + "b", "skos:closeMatch", "urn:isbn:1"),
    ]
    assert [row["subject_label"] for row in rows] == ["'=1+1", "'=1+1", '#b "x"']
    assert '#license: "https://creativecommons.org/licenses/by/4.0/"' in lines
