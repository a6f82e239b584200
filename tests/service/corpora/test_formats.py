import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from skoscope.errors import InputError
from skoscope.loaders.corpus import read_corpus
from tests.service.corpora.samples import MEDLINE, PUBMED, pdf, stored
from tests.support import EX

CLEAN = [
    ("a", "A dog, a cat", ["dog", "cat"], {"year": "1999"}),
    ("b", "Wal für sich", ["whale"], {}),
]
RECORDS = [
    {"id": "a", "text": "A dog, a cat", "subjects": ["dog", "cat"], "year": "1999"},
    {"id": "b", "text": "Wal für sich", "subjects": ["whale"], "year": None},
]
ANNIF = [
    {"document_id": i, "text": t, "subjects": [{"uri": EX + s} for s in ss], "metadata": m}
    for i, t, ss, m in CLEAN
]
CSV = 'id,text,subjects,year\na,"A dog, a cat",dog; cat,1999\nb,Wal für sich,whale,\n'
FORMS = {
    "clean.csv": CSV,
    "annif.csv": CSV.replace("id,text,subjects", "document_id,text,subject_uris").replace(
        "dog; cat", f"<{EX}dog> {EX}cat"
    ),
    "semicolons.csv": "id;text;subjects;year\na;A dog, a cat;dog|cat;1999\nb;Wal für sich;whale",
    "tabs.tsv": "id\ttext\tsubjects\tyear\na\tA dog, a cat\t1.2;cat\t1999\nb\tWal für sich\twhale",
    "title.csv": "Our documents,,,\n\n" + CSV,
    "empty-rows.csv": CSV.replace("\n", "\n,,,\n\n"),
    "capitals.csv": CSV.replace("id,text,subjects", "ID,Text,Subjects"),
    "numbered.csv": CSV.replace("subjects", "Subject 1,Subject 2").replace("; ", ","),
    "pandas.csv": CSV.replace("dog; cat", "\"['dog', 'Cat, House']\""),
    "joined.csv": CSV.replace("\nb", "\nid,text,subjects,year\nb"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("utf-16"),
    "packed.csv.gz": gzip.compress(CSV.encode("utf-8-sig")),
    "annif.jsonl": "\n\n".join(map(json.dumps, ANNIF)),
    "flat.ndjson": "\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps(RECORDS, indent=2),
    "batch.json": json.dumps({"documents": ANNIF}),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_clean_result(workspace, write, name):
    assert workspace.add_corpus(write(name, FORMS[name]), name="c").warnings == ()
    assert stored(workspace, "c") == CLEAN


def test_parquet_and_excel(workspace, tmp_path):
    pq.write_table(pa.Table.from_pylist(RECORDS), tmp_path / "flat.parquet")
    book = openpyxl.Workbook()
    for row in ["Export"], [], list(RECORDS[0]), ["a", CLEAN[0][1], "dog\ncat", 1999]:
        book.active.append(row)
    book.active.append(["b", CLEAN[1][1], "whale"])
    book.save(tmp_path / "book.xlsx")
    for name in "flat.parquet", "book.xlsx":
        assert stored(workspace, workspace.add_corpus(tmp_path / name).name) == CLEAN


def test_a_field_of_megabytes(write):
    text = 'A "dog",\n' * 400_000 + "ends."
    path = write("long.csv", 'text,year\n"' + text.replace('"', '""') + '",1999\n')
    assert [document.text for document in read_corpus(path)] == [text]


def test_annifs_tsv_has_no_header_and_no_quote_spans_lines(workspace, write):
    lines = [
        f"Abstract\t<{EX}dog> <{EX}cat>\n",
        f'"Whales\t<{EX}whale>\t<{EX}pet>',
        'Of 12"\tbird',
        '"A ""dog"""\t"dog"',
        "No subject",
    ]
    added = workspace.add_corpus(write("c.tsv", "\n".join(lines)))
    assert stored(workspace, "c") == [
        ("1", "Abstract", ["dog", "cat"], {}),
        ("2", '"Whales', ["whale", "pet"], {}),
        ("3", 'Of 12"', ["bird"], {}),
        ("4", 'A "dog"', ["dog"], {}),
        ("5", "No subject", [], {}),
    ]
    assert "1 line without a tab, first line 6" in added.warnings[0]


def test_title_link_and_language_are_found(write):
    table = "Title,Abstract,URL,Lang\nDogs,They bark.,https://example.org/1,ger\nCats,,,ENG\n"
    assert [(d.text, d.metadata) for d in read_corpus(write("c.csv", table))] == [
        (
            "Dogs\n\nThey bark.",
            {"title": "Dogs", "link": "https://example.org/1", "language": "de"},
        ),
        ("Cats", {"title": "Cats", "language": "en"}),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", "nr,head,rest,about,text\n7,A,B,dog,x\n"),
        ("c.jsonl", '{"nr": 7, "head": "A", "rest": "B", "about": ["dog"], "text": "x"}'),
    ],
)
def test_named_columns(workspace, write, name, content):
    columns = {"text_columns": ["Rest", "head"], "id_column": "nr", "subjects_column": "about"}
    workspace.add_corpus(write(name, content), **columns)
    assert stored(workspace, "c") == [("7", "B\n\nA", ["dog"], {"text": "x"})]
    with pytest.raises(InputError, match=r'no "body" column.*"head".*`text_columns`'):
        workspace.add_corpus(write(name, content), text_columns="body")


@pytest.mark.parametrize(("name", "content"), [("c.xml", PUBMED), ("c.txt", MEDLINE)])
def test_both_of_pubmeds_formats_give_the_same(workspace, write, name, content):
    workspace.add_corpus(write(name, content))
    link = "https://pubmed.ncbi.nlm.nih.gov/{}/".format
    known = {"title": "The dog at home.", "year": "1998", "journal": "Pet J", "language": "de"}
    text = "The dog at home.\n\nAIM: To watch a cat. RESULT: It met a parrot."
    assert stored(workspace, "c") == [
        ("11", text, ["dog", "cat"], known | {"link": link(11)}),
        ("12", "The whale", [], {"title": "The whale", "link": link(12)}),
    ]


def test_a_folder(workspace, write):
    files = {
        "a.txt": "A dog.",
        "a.tsv": f"<{EX}dog>\tcanine\n\n<{EX}cat>\n",
        "b.1.PDF": pdf("A whale.", "Whales"),
        "b.1.key": "Whale\nCat, House\n",
        "c.json": '{"text": "A bird.", "subjects": [{"label": "bird"}]}',
        "d/empty.txt": "",
        ".hidden.txt": "No.",
        "notes.odt": "No.",
    }
    paths = {name: write(f"c/{name}", content) for name, content in files.items()}
    added = workspace.add_corpus(paths["a.txt"].parent)
    assert stored(workspace, "c") == [
        ("a", "A dog.", ["dog", "cat"], {}),
        ("b.1", "A whale.", ["whale", "cat"], {"title": "Whales"}),
        ("c", "A bird.", ["bird"], {}),
        ("d/empty", "", [], {}),
    ]
    assert "Left out 1 file" in added.warnings[0]
    assert "notes.odt" in added.warnings[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", "Concept,Count\ndog,3\ncat,1\nwhale,0\nTotal,4\n"),
        ("c.csv", "dog;3\ncat;1\n"),
        ("c.tsv", f"<{EX}dog>\t3\n<{EX}cat>\t1\n"),
        ("c.csv", f"label,uri,n\nGrand total,,4\nDog,{EX}dog,3\nCat,{EX}cat,1\n"),
    ],
)
def test_counts_become_a_set(workspace, write, name, content):
    workspace.add_corpus(write(name, content))
    assert [row[2] for row in stored(workspace, "c")] == [["dog"]] * 3 + [["cat"]]
    from_set = workspace.similarity("dog", "cat", ic="c/manual")
    assert from_set == workspace.similarity("dog", "cat", ic={"dog": 3, "cat": 1})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *(
            ("c.jsonl", f'{{"text": "fine"}}\n{line}\n', r"c\.jsonl, line 2")
            for line in ("{", "[1]", '{"x": 1}', '{"text": 1}', '{"text": "", "subjects": [1]}')
        ),
        ("c.json", '{"text": "a"}\n{"text": "b"}', r"name it \.jsonl"),
        ("c.csv", "text,year\nA dog, a cat,1999\n", "line 2 has more cells"),
        ("c.csv", "nr,year\n1,1999\n", r'no text column.*"year"'),
        ("c.csv", "text,Text\na,b\n", "several columns"),
        ("c.csv", "concept,count\ndog,0.5\n", "not whole"),
        ("c.csv", "concept,count\ndog,999999999999\n", "more than 20,000,000"),
        ("c.tsv", f"<{EX}dog>\tA dog\n", "Put the text first"),
        ("c.tsv", "", "no document"),
        ("c.xml", PUBMED[:400], "not well-formed"),
        ("c.xml", "<records><record/></records>", "root <records>"),
        (
            "c.xml",
            PUBMED.replace('"pubmed.dtd"', '"x" [<!ENTITY e SYSTEM "c.xml">]').replace(
                "Pet J", "&e;"
            ),
            "entity",
        ),
        ("c.nbib", "TY  - JOUR\n", "not MEDLINE"),
        ("c.pdf", "A dog", "not a readable PDF"),
        ("c.parquet", "A dog", "not a readable Parquet"),
        ("c.xls", "A dog", r"Save it as \.xlsx"),
        ("c.odt", "A dog", "not named like a corpus"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(workspace, write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        workspace.add_corpus(write(name, content))
    assert workspace.corpora() == []


@pytest.mark.parametrize(("millions", "cause"), [(51, "document"), (101, "line 1")])
def test_limits(write, millions, cause):
    path = write("c.jsonl", b'{"text": "' + b"a" * millions * 1_000_000 + b'"}')
    with pytest.raises(InputError, match=f"{cause}.* has more than"):
        list(read_corpus(path))
