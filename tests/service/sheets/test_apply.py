"""An exported table, worked on and brought back."""

import csv
import random

import pytest
from openpyxl import load_workbook

import skoscope
from skoscope import edits
from skoscope.errors import ConflictError, InputError

EX = "http://example.org/"
ANIMALS = f"""
@prefix : <{EX}> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:animal a skos:Concept ; skos:prefLabel "Animals"@en, "Tiere"@de ; skos:notation "01.10" .
:bird a skos:Concept ; skos:prefLabel "Birds"@en ; skos:broader :animal ; skos:notation "3-12" .
:cat a skos:Concept ; skos:prefLabel "Cats"@en, "Katzen"@de ; skos:broader :animal ;
  skos:altLabel "Felines"@en, "=Pussies"@en, "Łapy"@en ; skos:related :dog ;
  skos:scopeNote "Two\\nlines"@en-GB, "Another"@en .
:dog a skos:Concept ; skos:prefLabel "Dogs"@en ; skos:broader :animal ; skos:related :cat ;
  skos:altLabel "Dogs"@en ; skos:exactMatch <http://other.org/dog> ;
  skos:closeMatch <http://other.org/dog> .
:pug a skos:Concept ; skos:prefLabel "Pugs"@en ; skos:broader :dog .
"""


@pytest.fixture
def ws(tmp_path):
    (tmp_path / "animals.ttl").write_text(ANIMALS)
    with skoscope.Workspace() as workspace:
        workspace.load(tmp_path / "animals.ttl")
        yield workspace


@pytest.fixture
def exported(ws, tmp_path):
    def rows(**options):
        ws.export(tmp_path / "out.csv", **options)
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["uri"].removeprefix(EX): row for row in csv.DictReader(file)}

    return rows


@pytest.fixture
def apply(ws, tmp_path):
    def applied(rows, name="in.csv", **options):
        rows = list(rows.values()) if isinstance(rows, dict) else rows
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            names = list(dict.fromkeys(name for row in rows for name in row))
            writer = csv.DictWriter(file, names, delimiter="\t" if "tsv" in name else ",")
            writer.writeheader()
            writer.writerows(rows)
        return ws.apply_sheet(tmp_path / name, **options)

    return applied


def errors(apply, rows, kind=InputError, **options):
    with pytest.raises(kind) as raised:
        apply(rows, **options)
    return [line.removeprefix("Row ").split(": ", 1) for line in str(raised.value).split("\n")[1:]]


@pytest.mark.parametrize("name", ["animals.csv", "animals.xlsx"])
def test_an_untouched_export_changes_nothing_either_way(ws, tmp_path, name):
    ws.export(tmp_path / name)
    result = ws.apply_sheet(tmp_path / name)
    assert (result.rows, result.changes, result.warnings, result.saved) == (5, (), (), False)
    assert ws.load(tmp_path / name).warnings == ()
    assert ws.entry().number == 1


def test_every_kind_of_cell_is_applied_as_one_revision(ws, exported, apply):
    rows = exported()
    rows["cat"] |= {"prefLabel@en": "Felines", "altLabel@en": "Cats", "related": "Birds"}
    del rows["cat"]["closeMatch"]
    rows["cat"] |= {"scopeNote@en": "Another\nOne line", "prefLabel@fr": "Chats"}
    rows["dog"] |= {"altLabel@en": "", "closeMatch": "", "related": "", "notation": "D"}
    rows["pug"] |= {"deprecated": "yes", "replacedBy": "Dogs\nCats"}
    tried = apply(rows, dry_run=True)
    assert (ws.entry().number, tried.changed_rows) == (1, 3)
    assert ("related", ("Dogs",), ("Birds",)) in [
        (c.column, c.removed, c.added) for c in tried.changes if c.row == 4
    ]
    assert apply(rows, "in.tsv").changes == tried.changes
    now = exported()
    assert now["cat"] == now["cat"] | rows["cat"] | {
        "related": EX + "bird",
        "revision": "animals@2",
    }
    assert now["dog"]["prefLabel@en"] == "Dogs"
    assert (now["dog"]["exactMatch"], now["dog"]["notation"]) == ("http://other.org/dog", "D")
    assert (now["pug"]["deprecated"], now["pug"]["replacedBy"]) == ("true", f"{EX}cat\n{EX}dog")
    assert '"one line"@en-gb' in ws.to_rdflib().serialize(format="nt").lower()
    assert not apply(rows).saved


def test_absent_rows_and_columns_and_a_translators_remarks_change_nothing(exported, apply):
    before = exported()
    result = apply([{"uri": EX + "cat", "prefLabel@en": "House cats", "Comment": "Check this"}])
    assert result.warnings == ('Columns with unknown names were left out: "Comment".',)
    before["cat"]["prefLabel@en"] = "House cats"
    assert exported() == {name: row | {"revision": "animals@2"} for name, row in before.items()}


def test_new_rows_name_each_other_by_label_in_any_order(ws, apply):
    result = apply(
        [
            {"uri": EX + "pug", "prefLabel@en": "Pugs", "broader": "Dogs; toy dogs"},
            {"prefLabel@en": "Toy dogs", "broader": "Pets", "related": "Birds"},
            {"prefLabel@en": "Pets", "prefLabel@de": "Haustiere", "broader": "01.10"},
        ]
    )
    assert [concept.label for concept in result.created] == ["Pets", "Toy dogs"]
    assert {c.label for c in ws.show("Pugs").broader} == {"Dogs", "Toy dogs"}
    assert [c.label for c in ws.show("Haustiere").broader] == ["Animals"]
    assert [c.label for c in ws.show("Birds").related] == ["Toy dogs"]


def test_what_was_changed_here_stays_and_clashes_only_in_the_same_cell(ws, exported, apply):
    rows = exported()
    ws.edit(edits.AddLabel("Cats", "Moggies"), edits.Deprecate("Pugs"), edits.Create("Fish"))
    rows["cat"]["prefLabel@de"] = "Hauskatzen"
    assert [change.column for change in apply(rows).changes] == ["prefLabel@de"]
    assert "Moggies" in exported()["cat"]["altLabel@en"]
    rows["cat"]["altLabel@en"] += "\nKitties"
    rows["pug"]["prefLabel@de"] = "Möpse"
    found = errors(apply, rows, ConflictError)
    assert [row for row, _ in found] == ["4", "6"]
    assert '"Moggies"' in found[0][1]
    assert "deprecated after revision 1" in found[1][1]
    for row in rows.values():
        del row["revision"]
    assert errors(apply, rows, ConflictError, based_on=1) == found
    assert 'no column "revision"' in apply([rows["cat"]], dry_run=True).warnings[0]


def test_all_errors_come_at_once_by_the_row_that_a_spreadsheet_shows(ws, exported, apply):
    rows = exported()
    rows["animal"]["broader"] = "Pugs"
    rows["bird"]["prefLabel@en"] = "cats"
    rows["cat"] |= {"broader": "Anmals", "prefLabel@de": "#NAME?"}
    rows["dog"]["exactMatch"] = "no URI"
    rows["pug"]["prefLabel@en"] = ""
    more = [rows["pug"], {"uri": EX + "typo"}, {"altLabel@en": "Nameless"}]
    more += [{"prefLabel@en": "A", "broader": "B"}, {"prefLabel@en": "B", "broader": "A"}]
    found = errors(apply, [*rows.values(), *more])
    for row, words in [
        (2, "cycle"),
        (3, "already the preferred label"),
        (4, 'The nearest: "Animals"'),
        (4, "#NAME?"),
        (5, "is not a URI"),
        (6, "without a preferred label"),
        (7, "on row 6 too"),
        (8, "has no concept"),
        (9, "Give it a prefLabel"),
        (11, "cycle"),
    ]:
        assert any(number == str(row) and words in text for number, text in found), (row, found)
    assert ws.entry().number == 1


def test_what_a_spreadsheet_program_alters_by_itself_is_no_change(exported, apply):
    rows = exported()
    rows["animal"]["notation"], rows["bird"]["notation"] = "1,1", "12-Mar"
    rows["cat"]["altLabel@en"] = "Felines\r\n?apy \r\n=Pussies"
    result = apply(rows)
    assert result.changes == ()
    assert '"01.10" became "1,1" on row 2' in result.warnings[0]


def test_a_sheet_of_another_thesaurus_is_refused(ws, exported, apply, tmp_path):
    rows = exported()
    ws.load(tmp_path / "animals.ttl", name="copy")
    assert apply(rows).thesaurus == "animals"
    with pytest.raises(InputError, match='exported from "animals", not from "copy"'):
        apply(rows, thesaurus="copy")


def test_a_cut_sheet_is_translated_in_excel_and_is_never_a_release(ws, exported, tmp_path):
    assert list(exported(branch="Dogs")) == ["dog", "pug"]
    assert list(exported(lacking="de")) == ["bird", "dog", "pug"]
    ws.export(path := tmp_path / "animals.xlsx", branch="Dogs", lacking="fr")
    book = load_workbook(path)
    assert book.active["D1"].value == "prefLabel@fr"
    book.active["D3"] = "Carlins"
    book.save(path)
    with pytest.raises(InputError, match="edit apply"):
        ws.load(path)
    assert ws.apply_sheet(path).saved
    assert list(exported(lacking="fr")) == ["animal", "bird", "cat", "dog"]


def test_each_concept_is_a_proposal_and_rows_that_need_each_other_are_one(ws, exported, apply):
    rows = exported()
    rows["bird"]["prefLabel@de"], rows["dog"]["prefLabel@de"] = "Vögel", "Hunde"
    rows["pug"]["broader"] = "Toy dogs"
    rows["new"] = {"prefLabel@en": "Toy dogs", "broader": "Dogs"}
    birds, dogs, pugs = apply(rows, propose=True).queued.ids
    assert ws.entry().number == 1
    assert apply(rows, propose=True).queued.waiting == 3
    ws.reject_proposals(birds)
    assert not ws.accept_proposals(pugs, dogs).refused
    assert list(exported(lacking="de", branch="Birds")) == ["bird"]
    assert [c.label for c in ws.show("Hunde").narrower] == ["Toy dogs"]
    assert [c.label for c in ws.show("Pugs").broader] == ["Toy dogs"]


def test_a_translator_cannot_propose_in_other_languages(ws, exported, apply):
    rows = exported()
    rows["bird"]["prefLabel@de"], rows["dog"]["notation"] = "Vögel", "D"
    assert [row for row, _ in errors(apply, rows, propose=True, languages=("de",))] == ["5"]
    assert len(apply([rows["bird"]], propose=True, languages=("de",)).queued.ids) == 1


@pytest.mark.parametrize("seed", range(12))
def test_two_sheets_merge_cell_by_cell_or_conflict(ws, exported, apply, seed):
    chance, base = random.Random(seed), exported()
    columns = ["prefLabel@de", "altLabel@en", "scopeNote@en", "notation"]
    words = ["a;b", 'say "x"', "ü, ö", "x|y", "'t Hooft", "7"]

    def worked_on():
        cells = {}
        for name in chance.sample(list(base), 3):
            column = chance.choice(columns)
            count = 1 if column == "prefLabel@de" else chance.randrange(3)
            cells[name, column] = "\n".join(
                sorted(f"{w} {name}" for w in chance.sample(words, count))
            )
        return {key: cell for key, cell in cells.items() if cell != base[key[0]][key[1]]}

    def sheet(cells):
        rows = {name: dict(row) for name, row in chance.sample(list(base.items()), len(base))}
        for (name, column), cell in cells.items():
            rows[name][column] = cell
        return rows

    first, second = worked_on(), worked_on()
    apply(sheet(first))
    if clashes := [key for key in first if second.get(key, first[key]) != first[key]]:
        assert len(errors(apply, sheet(second), ConflictError)) == len(clashes)
        second = {}
    else:
        apply(sheet(second))
    now = exported()
    for name, row in sheet(first | second).items():
        assert all(now[name].get(column, "") == row[column] for column in list(row)[:-1])


def test_many_changed_rows_give_the_thesaurus_that_a_fresh_load_gives(tmp_path):
    rows = [f"{EX}{number},Term {number}" for number in range(0, 1400, 2)]
    (tmp_path / "terms.csv").write_text("\n".join(["uri,prefLabel@en", *rows]))
    changed = [f"{row},Other {at}" for at, row in enumerate(rows) if at % 7]
    (tmp_path / "in.csv").write_text("\n".join(["uri,prefLabel@en,altLabel@en", *changed, ",New,"]))
    with skoscope.load(tmp_path / "terms.csv") as ws:
        assert ws.apply_sheet(tmp_path / "in.csv").changed_rows == 601
        ws.export(tmp_path / "terms.nt")
        with skoscope.load(tmp_path / "terms.nt") as fresh:
            assert ws.revision().thesaurus.labels == fresh.revision().thesaurus.labels
