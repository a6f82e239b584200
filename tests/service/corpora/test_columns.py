"""The roles of a corpus's columns. The texts are model-written."""

import csv
import io
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from skoscope.loaders.corpus import read_corpus
from skoscope.model.reading import ColumnsError

TITLES = "A quiet night", "On the farm"
STORIES = (
    "The old dog slept by the door until the first cart came down the lane.",
    "A cat had made its home in the barn and kept the mice from the grain.",
)
WHOLE = [f"{title}\n\n{story}" for title, story in zip(TITLES, STORIES, strict=True)]
PETS = "dog", "cat"


@pytest.fixture
def table(tmp_path):
    def table(columns, name="in.csv"):
        path, rows = tmp_path / name, list(zip(*columns.values(), strict=True))
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        if path.suffix == ".parquet":
            pq.write_table(pa.Table.from_pylist(records), path)
        elif path.suffix == ".json":
            path.write_text(json.dumps(records))
        elif path.suffix == ".jsonl":
            path.write_text("\n".join(map(json.dumps, records)))
        elif path.suffix == ".xlsx":
            book = Workbook()
            for row in list(columns), *rows:
                book.active.append(row)
            book.save(path)
        else:
            text = io.StringIO()
            separator = "\t" if path.suffix == ".tsv" else ","
            csv.writer(text, delimiter=separator).writerows([columns, *rows])
            path.write_bytes(text.getvalue().encode())
        return path

    return table


@pytest.fixture
def tried(workspace):
    return lambda path, **options: workspace.add_corpus(path, dry_run=True, **options)


def texts(added):
    return [" ".join(document.text.split()) for document in added.first]


def flat(texts):
    return [" ".join(text.split()) for text in texts]


def subjects(added):
    return [[label.lower() for label in document.subjects] for document in added.first]


def roles(added):
    return {column.name: column.role for column in added.readings[0].columns}


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx", "parquet", "json", "jsonl"])
@pytest.mark.parametrize(
    "header",
    [("Headline", "Story", "Keywords"), ("Titel", "Meldung", "Rubriken"), ("Aa", "Bb", "Cc")],
)
def test_text_and_subjects_are_told_by_their_content(table, tried, kind, header):
    columns = dict(zip(header, (TITLES, STORIES, PETS), strict=True)) | {"Nr": ("7", "8")}
    path = table(columns, f"in.{kind}")
    added = tried(path)
    assert (texts(added), subjects(added)) == (flat(WHOLE), [["dog"], ["cat"]])
    assert tried(path, columns=roles(added)).first == added.first


def test_the_order_of_the_columns_does_not_matter(table, tried):
    columns = [("Title", TITLES), ("Report", STORIES), ("Filed as", PETS), ("Keywords", ("", ""))]
    for seed in range(8):
        random.Random(seed).shuffle(columns)
        added = tried(table(dict(columns)))
        assert (texts(added), subjects(added)) == (flat(WHOLE), [["dog"], ["cat"]])


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_columns_that_begin_late_are_used(table, kind):
    gap = [""] * 600
    columns = {"Title": ["Pets"] * 601, "Report": [*gap, STORIES[0]], "Subjects": [*gap, ""]}
    *_, last = read_corpus(table(columns | {"Tags": [*gap, "dog"]}, f"in.{kind}"))
    assert (last.text, last.subjects) == (f"Pets\n\n{STORIES[0]}", ["dog"])


def test_a_source_text_is_text_and_a_funding_text_is_not(table, tried):
    path = table({"Title": TITLES, "Source text": STORIES, "Funding text": STORIES[::-1]})
    assert texts(tried(path)) == flat(WHOLE)


def test_a_title_beside_a_column_called_text_is_used(table, tried):
    assert texts(tried(table({"Title": TITLES, "Text": STORIES}))) == flat(WHOLE)


def test_running_text_is_used_beside_a_short_column_called_text(table, tried):
    added = tried(table({"text": ("yes", "no"), "Report": STORIES}))
    assert roles(added)["Report"] == "text"


def test_of_several_keyword_columns_the_one_with_concepts_wins(table, tried):
    added = tried(table({"Title": TITLES, "Subjects": ("sleep", "barns"), "Tags": PETS}))
    assert (subjects(added), roles(added)["Subjects"]) == ([["dog"], ["cat"]], "metadata")


@pytest.mark.parametrize("mark", ["; ", "||", ", ", " / ", " -- "])
def test_subjects_are_divided_where_that_gives_concepts(table, tried, mark):
    added = tried(table({"Title": TITLES, "Tags": (f"dog{mark}Cat, House", f"cat{mark}dog")}))
    assert [sorted(each) for each in subjects(added)] == [["cat", "dog"]] * 2
    assert added.unknown == ()


def test_a_uri_in_brackets_stands_for_its_label(write):
    path = write("in.csv", "title,tags\nPets,Dog [http://x.example/1]|Cat (http://x.example/2)\n")
    assert next(read_corpus(path)).subjects == ["http://x.example/1", "http://x.example/2"]


@pytest.mark.parametrize("name", ["in.csv", "in.txt"])
@pytest.mark.parametrize(
    ("tool", "header"),
    [
        ("Zotero", "Key,Title,Abstract Note,Manual Tags,Item Type"),
        ("Scopus", "EID,Title,Abstract,Author Keywords,Index Keywords"),
        ("Lens", "Lens ID,Title,Abstract,Keywords,MeSH Terms"),
        ("OpenAlex", "id,display_name,abstract,keywords.display_name,publication_year"),
        ("DSpace", "id,dc.title[en],dc.description.abstract[en_US],dc.subject[en],collection"),
    ],
)
def test_exports_are_recognised(table, tried, tool, header, name):
    values = ("a1", "a2"), TITLES, STORIES, PETS, ("", "")
    added = tried(table(dict(zip(header.split(","), values, strict=True)), name))
    assert added.readings[0].format == f"{tool} CSV"
    assert [document.id for document in added.first] == ["a1", "a2"]
    assert (texts(added), subjects(added)) == (flat(WHOLE), [["dog"], ["cat"]])


def test_columns_that_differ_in_a_language_are_one_field(table, tried):
    columns = {"title_en": (TITLES[0], ""), "title_de": ("", "Auf dem Hof")}
    added = tried(table(columns | {"subject[en]": ("dog", ""), "subject": ("", "cat")}))
    assert (texts(added), subjects(added)) == ([TITLES[0], "Auf dem Hof"], [["dog"], ["cat"]])


def test_two_columns_of_other_concepts_are_ambiguous(table, tried):
    path = table({"Title": TITLES, "First": ("dog", "dog"), "Second": ("cat", "cat")})
    with pytest.raises(ColumnsError, match='"First" and "Second" all name concepts'):
        tried(path)
    assert subjects(tried(path, columns={"Second": "subjects"})) == [["cat"], ["cat"]]


def test_an_ignored_column_is_not_kept(table, tried):
    added = tried(table({"Title": TITLES, "Story": STORIES}), columns={"Story": "ignored"})
    assert texts(added) == list(TITLES)


def test_a_sheet_can_be_chosen(tmp_path, tried):
    book = Workbook()
    for name, text in zip(("North", "South"), STORIES, strict=True):
        sheet = book.create_sheet(name)
        sheet.append(["text"])
        sheet.append([text])
    book.save(path := tmp_path / "in.xlsx")
    with pytest.raises(ColumnsError, match="North"):
        tried(path)
    added = tried(path, sheet="South")
    assert (texts(added), added.readings[0].sheet) == ([STORIES[1]], "South")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tsv", 'One\tdog\n"Two\nlines"\tcat\n', ["One", "Two\nlines"]),
        ("a.tsv", '"Open\tdog\nshut"\tcat\n', ['"Open', 'shut"']),
        ("a.csv", "text\nDogs ; a survey\nCats\n", ["Dogs ; a survey", "Cats"]),
        ("a.txt", "Minutes\n1.\tDogs.\n2.\tCats.", ["Minutes\n1.\tDogs.\n2.\tCats."]),
    ],
)
def test_marks_within_a_text_do_not_divide_it(write, name, content, expected):
    assert [document.text for document in read_corpus(write(name, content))] == expected
