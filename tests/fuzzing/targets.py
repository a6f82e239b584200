"""Each parser with a small, sound, model-written input, and what a user does with it."""

import gzip
import io
import json
from collections.abc import Callable
from typing import NamedTuple
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from skoscope.loaders import trec, word_lists
from skoscope.loaders.classes import read_classification
from skoscope.loaders.corpus import read_corpus
from skoscope.loaders.counts import read_counts
from skoscope.loaders.edit_files import read_edit_file
from skoscope.loaders.mappings import read_mappings
from skoscope.loaders.results import read_results
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.sources import read_source
from tests.loaders.formats import test_marc, test_mesh, test_obo, test_spreadsheet, test_wordnet
from tests.service.corpora import test_records
from tests.service.corpora.samples import MEDLINE, PUBMED, pdf
from tests.support import EX, PREFIXES


class Target(NamedTuple):
    file: str
    content: str | bytes
    use: Callable
    """Takes the file's path and a workspace of `ANIMALS` with an indexed corpus."""
    packed: Callable = bytes
    """Makes the file of the content."""

    @property
    def sound(self):
        return self.content.encode() if isinstance(self.content, str) else self.content


def thesaurus(path, _):
    interpret(read_source(path).statements, path.name)


def corpus(path, ws):
    ws.add_corpus(path, name="trial", next_free_name=True)


def results(path, ws):
    ws.add_annotations(path, name="documents/trial", replace=True)


def editing(path, ws):
    ws.preview(*read_edit_file(path), corpus="documents")


def search(ws, query, where=()):
    ws.search(query, corpora=["documents/auto"], where=where)


def sliced(ws, condition):
    search(ws, "dog", condition)


def reading(reader):
    return lambda path, _: reader(path)


def typed(use):
    """As Python hands on an argument of the command line."""
    return lambda path, ws: use(ws, path.read_bytes().decode(errors="surrogateescape"))


def _workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in ["id", "term", "parent"], [1, "Animals"], [2.0, "Pets", 1], [3, "Dogs", "Pets"]:
        book.active.append(row)
    book.save(stream)
    with ZipFile(stream) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _with_sheet(sheet):
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in (_WORKBOOK | {_SHEET: sheet}).items():
            archive.writestr(name, content)
    return stream.getvalue()


def _parquet():
    stream = io.BytesIO()
    pq.write_table(pa.table({"text": ["a dog"], "subjects": [["dog"]], "year": [1999]}), stream)
    return stream.getvalue()


def _lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


_WORKBOOK, _SHEET = _workbook(), "xl/worksheets/sheet1.xml"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_TURTLE = """:s a skos:ConceptScheme ; skos:hasTopConcept :a . :g skos:memberList (:a :b) .
:a a skos:Concept ; skos:prefLabel "A"@en-GB ; skos:notation "1"^^:code ; skos:note [ :x 1 ] .
:b skos:broader :a ; skos:related :c ; skos:exactMatch <urn:b> .
:c owl:deprecated true ; dct:isReplacedBy :b ."""
_RDF_XML = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE r:RDF [<!ENTITY e "{EX}"><!ENTITY f "&e;f">]>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="{_SKOS}">
<Concept r:about="&e;a"><prefLabel xml:lang="en">A</prefLabel>
<narrower><Concept r:about="&f;"/></narrower></Concept></r:RDF>"""
_JSON_LD = {
    "@context": [{"s": _SKOS, "up": {"@id": "s:broader", "@type": "@id"}}],
    "@graph": [{"@id": "urn:a", "@type": "s:Concept", "up": "urn:b", "s:prefLabel": "A"}],
}
_COLUMNS = """uri,prefLabel@en,altLabel@de,broader,related,notation,exactMatch,deprecated,replacedBy
urn:a,Animals,"Tiere|Fauna",,,1,http://example.com/a,,
urn:b,Pets,,urn:a,Birds,1.1,,no,
urn:c,Birds,,Animals,,1.2,,,
urn:d,Fowl,,,,,,true,urn:c"""
_DOCUMENT = {
    "document_id": "a",
    "text": "A dog",
    "subjects": [{"uri": EX + "dog", "label": "dog"}, "cat"],
    "metadata": {"year": 1999, "language": "en", "authors": ["A", "B"]},
}
_RESULT = {"document_id": "d0", "results": [{"uri": EX + "dog", "score": 0.5, "occurrences": 2}]}
_EDITS = [
    {"edit": "create", "label": "fox", "parents": ["mammal"], "uri": EX + "fox", "language": "en"},
    {"edit": "add-label", "concept": "dog", "text": "hound", "kind": "hidden"},
    {"edit": "add-mapping", "concept": "cat", "uri": "urn:cat", "relation": "closeMatch"},
    {"edit": "split", "concept": "whale", "labels": ["orca", "beluga"], "replace": True},
]
_TOPICS = "<top>\n<num> Number: 1\n<title> Topic: a &amp; cat\n</top>\n<top><num>2<title>b</top>"

TARGETS = {
    "obo": Target("a.obo", test_obo.OBO, thesaurus),
    "mesh-trees": Target("mtrees.bin", "Limbs;A01\nPaws;A01.100\nPaws;B02.3.4\n", thesaurus),
    "mesh-xml": Target("desc.xml", test_mesh.XML, thesaurus),
    "mesh-rdf": Target("mesh.ttl", test_mesh.RDF, thesaurus),
    "marc": Target("a.mrc", test_marc.BINARY, thesaurus),
    "marc-8": Target("a.mrc", test_marc.FORMS["marc8.mrc"], thesaurus),
    "marc-xml": Target("a.xml", test_marc.FORMS["plain.xml"], thesaurus),
    "wordnet": Target("data.noun", test_wordnet.LICENCE + test_wordnet.NOUNS, thesaurus),
    "turtle": Target("a.ttl", PREFIXES + _TURTLE, thesaurus),
    "rdf-xml": Target("a.rdf", _RDF_XML, thesaurus),
    "json-ld": Target("a.jsonld", json.dumps(_JSON_LD), thesaurus),
    "gzip": Target("a.obo.gz", gzip.compress(test_obo.OBO.encode(), mtime=0), thesaurus),
    "columns": Target("a.csv", _COLUMNS, thesaurus),
    "parents": Target("a.csv", test_spreadsheet.LAYOUTS[2], thesaurus),
    "levels": Target("a.csv", test_spreadsheet.LAYOUTS[9], thesaurus),
    "xlsx": Target("a.xlsx", _WORKBOOK[_SHEET], thesaurus, _with_sheet),
    "medline": Target("a.nbib", MEDLINE, corpus),
    "pubmed": Target("a.xml", PUBMED, corpus),
    "ris": Target("a.ris", test_records.RIS, corpus),
    "web-of-science": Target("a.txt", test_records.WOS, corpus),
    "bibtex": Target("a.bib", test_records.BIBTEX, corpus),
    "dublin-core": Target("a.xml", test_records.FORMS["oai.xml"], corpus),
    "catalogue": Target("a.mrc", test_records.FORMS["c.mrc"], corpus),
    "catalogue-xml": Target("a.xml", test_records.FORMS["oai-marc.xml"], corpus),
    "pdf": Target("a.pdf", pdf("A dog", "Dogs"), reading(lambda path: list(read_corpus(path)))),
    "parquet": Target("a.parquet", _parquet(), corpus),
    "json-lines": Target("a.jsonl", _lines(_DOCUMENT, {"text": "A cat"}), corpus),
    "json": Target("a.json", json.dumps([_DOCUMENT]), corpus),
    "annif-tsv": Target("a.tsv", f"A dog\t<{EX}dog> <{EX}pet>\nA cat\t<{EX}cat>\n", corpus),
    "documents": Target("a.csv", 'id,text,subjects,year\n1,"A dog, ""Rex""",dog;pet,1999', corpus),
    "results": Target("a.jsonl", _lines(_RESULT), results),
    "result-table": Target("a.csv", "document,uri,score\nd0,dog,0.5\nd1,cat,1", results),
    "suggestions": Target(
        "d0.annif", f"<{EX}dog>\tdog\t0.5\n", reading(lambda path: list(read_results(path)))
    ),
    "counts": Target("a.csv", "uri;count\ndog;1.234,5\ncat;7\nTotal;9", reading(read_counts)),
    "classes": Target("a.txt", 'a, b, "c, d"\nb\te\n', reading(read_classification)),
    "class-table": Target("a.csv", "term,class\na,1\nb,1\nb,2\nc,", reading(read_classification)),
    "network": Target("a.tsv", "a\tb\t0.5\nb\tc\t1\n", reading(read_classification)),
    "mappings": Target(
        "a.sssom.tsv",
        "#curie_map:\n#  a: urn:a/\nsubject_id\tpredicate_id\tobject_id\na:1\tskos:exactMatch\ta:2",
        reading(read_mappings),
    ),
    "alignment": Target(
        "a.rdf",
        '<RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment"><Cell>'
        "<entity1>urn:a</entity1><entity2>urn:b</entity2><measure>0.5</measure>"
        "<relation>&lt;</relation></Cell></RDF>",
        reading(read_mappings),
    ),
    "entries": Target("a.csv", "id,query\n1,dogs\n2,cats", reading(word_lists.read_entries)),
    "topics": Target("topics.txt", _TOPICS, reading(trec.read_topics)),
    "topic-table": Target("topics.tsv", "qid\tquery\n1\tdogs\n", reading(trec.read_topics)),
    "judgements": Target("qrels", "1 0 d0 1\n1 0 d1 0\n2 0 d1 2\n", reading(trec.read_judgements)),
    "run": Target("run", "1 Q0 d0 1 0.5 a\n1 Q0 d1 2 0.25 a\n", reading(trec.read_run)),
    "edits": Target("a.jsonl", _lines(*_EDITS), editing),
    "query": Target(
        "query",
        "dogs and a cat's bird-cage",
        typed(search),
    ),
    "text": Target("text", "A dog (D) met D.\nBirds", typed(lambda ws, q: ws.suggest(q))),
    "name": Target("name", f"<{EX}dog>", typed(lambda ws, name: ws.show(name))),
    "range": Target(
        "slice",
        "year=1976..1999",
        typed(sliced),
    ),
    "date": Target(
        "slice",
        "date>=1999-06-01",
        typed(sliced),
    ),
}
