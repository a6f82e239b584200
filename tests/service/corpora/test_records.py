"""Bibliographic records as corpora. The records are model-written."""

import io
import random
import zipfile

import docx
import pymarc
import pytest
from docx.oxml import parse_xml

from skoscope.errors import InputError, LimitError
from skoscope.loaders.corpus import read_corpus
from skoscope.loaders.corpus.versions import Version, latest
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog
from tests.service.corpora.samples import stored
from tests.support import EX, workspace_of

RIS = """TY  - JOUR
ID  - a
TI  - Pets at home
AB  - A dog lives
with a cat.
KW  - dog
KW  - Cat, House
PY  - 1999/05/01/
LA  - English
ER  -

TY  - BOOK
ID  - b
T1  - Wale für sich
N2  - Im Meer.
KW  - whale
LA  - ger
ER  -
"""
WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU One, A
   Two, B
TI Pets at
   home
LA English
DE dog; Cat,
   House
ID WHALE
AB A dog lives with a cat.
PY 1999
UT a
ER

PT B
TI Wale für sich
LA German
DE whale
AB Im Meer.
UT b
ER

EF
"""
BIBTEX = r"""% Encoding: UTF-8
@string{home = "at home"}
% @article{old, title = {Gone}}
@Article{a,
  Title = "{P}ets " # Home,
  abstract = {A \emph{dog} lives
     with a~cat.},
  keywords = {dog, {Cat, House}},
  year = 1999, language = {English},
}
@comment{jabref-meta: databaseType:bibtex;}
@book(b, title = {Wale f{\"u}r sich}, abstract = {Im Meer.}, keywords = {whale}, langid = {ngerman})
"""


def dc(identifier, fields, stamp="2020-01-01"):
    header = f"<identifier>{identifier}</identifier><datestamp>{stamp}</datestamp></header>"
    if fields is None:
        return f'<record><header status="deleted">{header}</record>'
    if not fields.startswith("<record"):
        fields = (
            '<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" '
            f'xmlns="http://purl.org/dc/elements/1.1/">{fields}</o:dc>'
        )
    return f"<record><header>{header}<metadata>{fields}</metadata></record>"


def oai(*records, token=None):
    end = "" if token is None else f"<resumptionToken>{token}</resumptionToken>"
    return (
        '<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<ListRecords>{''.join(records)}{end}</ListRecords></OAI-PMH>"
    )


def marc(number, *fields, leader="nam", fixed=None):
    record = pymarc.Record(leader=f"00000{leader} a2200000 a 4500")
    record.add_field(pymarc.Field("001", data=number))
    if fixed:
        record.add_field(pymarc.Field("008", data=f"200101s{fixed[:4]}{' ' * 24}{fixed[4:]} d"))
    for field in fields:
        parts = [pymarc.Subfield(part[0], part[1:]) for part in field.split("$")[1:]]
        record.add_field(pymarc.Field(field[:3], pymarc.Indicators(" ", "7"), parts))
    return record


def marcxml(record):
    return pymarc.record_to_xml(record, namespace=True).decode()


MARC = [
    marc(
        "a",
        "245$aPets at home /$cby a writer.",
        "520$aA dog lives with a cat.",
        f"650$aHound of the house.$0{EX}dog",
        "650$aCat, House$xHistory.",
        f"689$Ds$aHund$0{EX}dog",
        "689$5DE-101",
        fixed="1999eng",
    ),
    marc("b", "041$ager", "245$a\x98Wale\x9c für sich", "520$aIm Meer.", "650$aWhale."),
]
DC = [
    dc(
        "a",
        "<title>Pets at home</title><description>A dog lives with a cat.</description>"
        "<subject>dog; Cat, House</subject><date>2011-03-01T10:00:00Z</date><date>1999</date>"
        "<language>en_US</language>",
    ),
    dc(
        "b",
        '<title xml:lang="de">Wale für sich</title><description>Im Meer.</description>'
        f"<subject>{EX}whale</subject>",
    ),
]
FORMS = {
    "c.ris": RIS,
    "ris.txt": RIS.replace("\n", "\r\n").encode("utf-16"),
    "one-space.txt": RIS.replace("  -", " -"),
    "endnote.txt": "\ufeff" + RIS.replace("KW  - Cat", "Cat"),
    "ovid.txt": "Provider: a database\n\n"
    + RIS.replace("TY", "1.\nTY").replace("-\n", "-\nLink\n"),
    "no-ends.ris": RIS.replace("ER  -\n", "", 1),
    "joined.ris": RIS.replace("TY", "\ufeffTY"),
    "savedrecs.txt": "\ufeff" + WOS,
    "savedrecs.ciw": WOS.split("\n", 2)[2],
    "c.bib": BIBTEX,
    "bib.txt": "Scopus\nEXPORT DATE: 1 May 2020\n\n" + BIBTEX.replace("% ", "%"),
    "repeated.bib": BIBTEX.replace("dog, {Cat, House}", "dog}, keywords = {{Cat, House}"),
    "oai.xml": oai(*DC),
    "oai.txt": oai(*DC, token=""),
    "c.mrc": b"".join(record.as_marc() for record in MARC),
    "export.dat": b"\n".join(record.as_marc() for record in MARC),
    "marc.xml": f"<collection>{''.join(map(marcxml, MARC))}</collection>",
    "oai-marc.xml": oai(*(dc(f"oai:{n}", marcxml(record)) for n, record in enumerate(MARC))),
}
EXPECTED = [
    (
        "a",
        "Pets at home\n\nA dog lives with a cat.",
        ["dog", "cat"],
        {"title": "Pets at home", "year": "1999", "language": "en"},
    ),
    ("b", "Wale für sich\n\nIm Meer.", ["whale"], {"title": "Wale für sich", "language": "de"}),
]


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def read(*paths):
    logs, warnings = [], []
    documents = list(read_corpus(*paths, warn=warnings.append, logs=logs))
    left_out = {each.reason: each.count for log in logs for each in log.reading().left_out}
    return documents, left_out, warnings


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_documents(workspace, write, name):
    added = workspace.add_corpus(write(name, FORMS[name]), name="c")
    assert stored(workspace, "c") == EXPECTED
    assert not added.warnings


@pytest.mark.parametrize("name", ["ris.txt", "savedrecs.txt", "c.bib", "oai.xml", "c.mrc"])
def test_records_are_found_in_folders_and_archives(write, name):
    files = {f"in/{name}": FORMS[name], "in/note.txt": "A whale"}
    folder = [write(*file) for file in files.items()].pop().parent
    for path in folder, write("in.zip", zipped(files)):
        assert sorted(document.id for document in read(path)[0]) == ["a", "b", "note"]


def test_the_tables_of_web_of_science_in_a_folder_are_read_by_row(write):
    path = write("in/savedrecs.txt", "PT\tAU\tTI\tAB\nJ\tA\tDogs\tA dog.\nJ\tB\tCats\tA cat.\n")
    assert [d.text for d in read(path.parent)[0]] == ["Dogs\n\nA dog.", "Cats\n\nA cat."]


def test_a_record_beside_its_document_is_not_a_second_document(write):
    write("in/a.bib", BIBTEX)
    documents, _, warnings = read(write("in/a.txt", "A dog").parent)
    assert [document.text for document in documents] == ["A dog"]
    assert "a.bib" in warnings[0]


@pytest.mark.parametrize("text", ["TY - thanks\nfor the dog", "@all {dogs}, come", "PT A\nis over"])
def test_prose_that_starts_like_a_record_is_one_document(write, text):
    assert [document.text for document in read(write("a.txt", text))[0]] == [text]


@pytest.mark.parametrize(
    ("keywords", "subjects"),
    [
        (["dog, whale"], ["dog", "whale"]),
        (["Cat, House"], ["cat"]),
        (["*dog/ge [Genetics]", "Cat, House/*history", "dog/"], ["dog", "cat"]),
    ],
)
def test_keywords_as_databases_write_them(workspace, write, keywords, subjects):
    lines = "".join(f"KW  - {keyword}\n" for keyword in keywords)
    added = workspace.add_corpus(write("c.ris", f"TY  - JOUR\nTI  - Pets\n{lines}ER  - \n"))
    assert set(stored(workspace, "c")[0][2]) == set(subjects)
    assert added.annotations == len(subjects)


def test_a_cut_off_record_is_kept_and_reported(write):
    documents, _, warnings = read(write("c.ris", RIS.removesuffix("ER  -\n")))
    assert len(documents) == 2
    assert "has no end" in warnings[0]


def test_bibtex_keeps_repeated_keys_and_names_the_line_of_a_broken_entry(write):
    logs = []
    entries = "@misc{a, title={5% of R&D}}\n@misc{x, title={Open\n@misc{a, title={Two}}\n"
    assert [d.text for d in read_corpus(write("c.bib", entries), logs=logs)] == ["5% of R&D", "Two"]
    assert logs[0].reading().left_out[0].examples == ("line 2",)


def test_bibtex_abbreviations_hold_through_a_long_file(write):
    entries = "".join(f"@misc{{k{n},\n title = t # {{ {n}}}}}\n" for n in range(4000))
    documents = read(write("c.bib", '@string{t = "Dog"}\n' + entries))[0]
    assert [document.text for document in documents] == [f"Dog {n}" for n in range(4000)]


def test_the_latest_datestamp_of_a_harvest_wins(write):
    title = "<title>{}</title>".format
    write(
        "in/page10.xml",
        oai(dc("a", title("New"), "2021-01-01"), dc("b", None, "2021-01-01"), token=""),
    )
    page = write("in/page2.xml", oai(*(dc(n, title("Old")) for n in "abc"), token="more"))
    documents, left_out, warnings = read(page.parent)
    assert [(d.id, d.text) for d in documents] == [("a", "New"), ("c", "Old")]
    assert left_out == {"marked as deleted": 1, "replaced or deleted by a later one": 2}
    assert not warnings
    assert "Fetch all pages" in read(page)[2][0]


def test_dublin_core_has_the_records_own_language_first(write):
    fields = '<title xml:lang="en">Dogs</title><title xml:lang="fi">Koirat</title>'
    [document] = read(write("c.xml", oai(dc("a", fields + "<language>fin</language>"))))[0]
    assert document.text == "Koirat\n\nDogs"
    assert document.metadata == {"title": "Koirat", "language": "fi"}


@pytest.mark.parametrize(
    ("field", "uri"),
    [
        ("650$aX$0(DE-101)040000000$0(DE-588)4000001-1", "http://d-nb.info/gnd/4000001-1"),
        ("650$aX$0(DNLM)D000001Q000002", "http://id.nlm.nih.gov/mesh/D000001"),
        (
            "650$aX$0https://id.nlm.nih.gov/mesh/D000001Q000002",
            "http://id.nlm.nih.gov/mesh/D000001",
        ),
        ("650$aX$0(DLC)sh 85000001", "http://id.loc.gov/authorities/subjects/sh85000001"),
        ("651$aX$0(OCoLC)fst00800001", "http://id.worldcat.org/fast/800001"),
        ("650$aX$0(uri) https://example.org/t/1", "https://example.org/t/1"),
        ("650$aX$0(XX-1)t0001", "https://example.org/t/t0001"),
        ("650$aBank$gMöbel", "https://example.org/bench"),
        ("650$aBank$0(XX-1)12", "https://example.org/bank"),
        ("650$aBank$xHistory.", "https://example.org/history"),
        ("650$aBank$zPeru.", "https://example.org/bank"),
    ],
)
def test_a_marc_subject_is_found_by_its_identifier_or_else_its_heading(write, field, uri):
    labels = {"bank": "Bank", "bench": "Bank (Möbel)", "history": "Bank--History", "12": "Other"}
    concepts = {uri: "Any"} | {f"https://example.org/{key}": text for key, text in labels.items()}
    turtle = "".join(
        f'<{u}> a skos:Concept; skos:prefLabel "{t}"@en .' for u, t in concepts.items()
    )
    with workspace_of(turtle) as workspace:
        workspace.add_corpus(write("c.mrc", marc("1", "245$aA title", field).as_marc()))
        assert stored(workspace, "c")[0][2] == [uri]


def test_marc_corrections_replace_and_other_kinds_of_record_are_counted(write):
    records = [
        *(marc(number, "245$aOld") for number in "123"),
        marc("1", "245$aNew$bits subtitle", "264$c[2003]", leader="cam"),
        marc("2", leader="dam"),
        marc("3", "245$aAnother library's"),
        marc("h", "852$aShelf", leader="nx "),
    ]
    documents, left_out, _ = read(write("c.mrc", b"".join(r.as_marc() for r in records)))
    assert [d.text for d in documents] == ["Old", "New : its subtitle", "Another library's"]
    assert documents[1].metadata["year"] == "2003"
    assert left_out["of holdings"] == left_out["marked as deleted"] == 1


def test_pubmed_updates_replace_and_delete(write):
    def file(name, titles, rest=""):
        articles = "".join(
            f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}"
            "</ArticleTitle></Article></MedlineCitation></PubmedArticle>"
            for pmid, title in titles.items()
        )
        return write(name, f"<PubmedArticleSet>{articles}{rest}</PubmedArticleSet>")

    deletion = "<DeleteCitation><PMID>2</PMID><PMID>3</PMID><PMID>9</PMID></DeleteCitation>"
    paths = [
        file("in/1.xml", {1: "Old", 2: "Gone", 3: "Old", 4: "Same"}),
        file("in/2.xml", {1: "New"}, deletion),
        file("in/3.xml", {3: "Back"}),
    ]
    for documents, *_ in read(*paths), read(paths[0].parent):
        assert [(d.id, d.text) for d in documents] == [("4", "Same"), ("1", "New"), ("3", "Back")]


@pytest.mark.parametrize("seed", range(20))
def test_versions_stand_unless_a_later_one_replaces_them(seed):
    chance, log = random.Random(seed), ReadingLog("a")
    versions = [
        Version(chance.choice("abcde"), Document(str(n), ""), log, chance.randrange(3), n % 3 > 0)
        for n in range(25)
    ]
    expected = [
        one.document
        for n, one in enumerate(versions)
        if not any(
            other.key == one.key and other.replaces and (other.time, m) > (one.time, n)
            for m, other in enumerate(versions)
        )
    ]
    assert list(latest(versions)) == expected


def test_markdown_is_read_without_its_markup(write):
    text = (
        "---\ntitle: 'Pets'\nlayout: post\n---\n# Dogs\n\nA **do**g [runs](http://cat.example).\n"
    )
    [document] = read(write("a.md", text))[0]
    assert (document.id, document.text) == ("a", "Pets\n\nDogs\n\nA dog runs.")
    assert document.metadata == {"title": "Pets"}


def test_word_is_read_with_its_tables_and_with_changes_accepted(tmp_path):
    word = docx.Document()
    word.core_properties.title = "Pets"
    paragraph = word.add_paragraph("A ")._p
    space = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph.append(parse_xml(f"<del {space}><r><delText>cat</delText></r></del>"))
    paragraph.append(parse_xml(f"<ins {space}><r><t>dog</t></r></ins>"))
    word.add_table(1, 2).cell(0, 1).text = "Whale"
    word.save(tmp_path / "a.docx")
    for path in tmp_path / "a.docx", tmp_path:
        assert read(path)[0] == [Document("a", "A dog\n\nWhale", [], {"title": "Pets"})]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.txt", "%0 Journal Article\n%T Dogs\n", "EndNote.*as RIS"),
        ("c.txt", "=LDR  00000nam\n=245  10$aDogs\n", "MarcEdit"),
        ("c.mrc", marc("1", "200$aChiens").as_marc(), "UNIMARC"),
        ("c.mrc", marc("1", "150$aDogs", leader="nz ").as_marc(), "authority file"),
        ("c.mrc", FORMS["c.mrc"][:-30], "record 2"),
        ("c.xml", oai('<error code="badResumptionToken"/>'), "badResumptionToken"),
        ("c.xml", oai(dc("a", None)), "marked as deleted"),
        ("c.xml", oai(*DC)[:-30], "line 1"),
        (
            "c.xml",
            oai(dc("a", "<title>&e;</title>")).replace(
                "?>", '?><!DOCTYPE x [<!ENTITY e SYSTEM "c.xml">]>'
            ),
            "Entities",
        ),
        ("c.bib", "@string{a={x}}\n" + "@string{a = a # a}\n" * 40, "abbreviations"),
        ("c.docx", zipped({"[Content_Types].xml": "<a"}), "not a readable Word"),
        ("c.zip", zipped({"a.docx": "A dog", "b.txt": "A cat"}), r"c\.zip.a\.docx is not"),
    ],
    ids=lambda value: value[:15] if isinstance(value, str) else "bytes",  # a zip holds the time
)
def test_a_refusal_names_the_cause(workspace, write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        workspace.add_corpus(write(name, content))
    assert workspace.corpora() == []


@pytest.mark.slow
@pytest.mark.parametrize(("name", "first"), [("c.zip", "a.txt"), ("c.docx", "[Content_Types].xml")])
def test_what_unpacks_out_of_proportion_is_refused(write, name, first):
    with pytest.raises(LimitError):
        read(write(name, zipped({first: "", "b.txt": bytes(110_000_000)})))
