"""An input just past each stated limit. Run as a module, it prints how each was refused."""

import gzip
import json
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from itertools import combinations
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa

from skoscope import Workspace, edits
from skoscope.errors import SkoscopeError
from skoscope.loaders.writers.spreadsheet import write_concept_xlsx
from skoscope.measures.cliques import maximal_cliques
from skoscope.measures.comparison import local_similarities
from skoscope.measures.cooccurrence import associate
from skoscope.model.arrays import Rows
from skoscope.model.classification import Classification
from tests.support import ANIMALS, EX, chain, corpus_file, turtle_file, turtle_of

CASES = {}
"""By what the refusal must say. A case prepares its input, and gives the call to be refused."""

_RDF = '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{}</RDF>'
_MANY = [f"c{number}" for number in range(31_623)]  # the square is just over a billion


def past(message):
    return lambda case: CASES.setdefault(message, case)


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def loading(name, content):
    return lambda ws: partial(ws.load, saved(name, content()))


def loading_turtle(turtle):
    return lambda ws: partial(ws.load, turtle_file(".", turtle()))


def adding(name, content):
    return lambda ws: partial(with_animals(ws).add_corpus, saved(name, content()))


def asking(method, *arguments, **options):
    return lambda ws: partial(getattr(with_animals(ws), method), *arguments, **options)


def with_animals(ws):
    ws.load(turtle_file(".", turtle_of(ANIMALS)))
    ws.add_corpus(corpus_file(".", [("A dog", ["dog"]), ("A cat", ["cat"])]))
    return ws


def with_many(ws, count):
    ws.load(turtle_file(".", turtle_of(dict.fromkeys(_MANY[:count], ()))))
    return ws


def tangle():
    links = np.random.default_rng(0).integers(10_000, size=(30_000, 2))
    return "".join(f":c{child} skos:broader :c{parent} ." for child, parent in links)


def broom():
    leaves = "".join(f":l{number} skos:broader :c499 ." for number in range(102_000))
    return turtle_of(chain(500)) + leaves


def context_chain():
    terms = {f"t{n}": f"t{n + 1}:x" for n in range(202)} | {"t202": EX}
    return json.dumps({"@context": terms})


def entity(length, uses):
    """With so much beside each use that the XML parser's own guard lets it pass."""
    return f'<!DOCTYPE RDF [<!ENTITY e "{"x" * length}">]>' + _RDF.format("&e;".ljust(30) * uses)


def pages(count):
    """A PDF file whose page tree names one page again and again."""
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[{"3 0 R " * count}]/Count {count}>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>> endobj
trailer <</Root 1 0 R>>
%%EOF"""


CASES |= {
    "250 times": loading("a.ttl.gz", lambda: gzip.compress(b" " * 1_000_000) * 101),
    "past 4,000,000,000 bytes by its entities": loading("a.rdf", lambda: entity(2_000, 2_000_000)),
    "limit of 2,000 characters": loading("a.rdf", lambda: entity(2_001, 1)),
    "more than 200 deep": loading("a.rdf", lambda: _RDF.format("<a>" * 200 + "</a>" * 200)),
    "arrays and objects.* 200": loading("a.jsonld", lambda: "[" * 201 + "]" * 201),
    "terms of its context.* 200": loading("a.jsonld", context_chain),
    "16 MB": loading_turtle(lambda: f':a skos:note "{"x" * ((16 << 20) + 1)}" .'),
    "label of more than 10,000": loading_turtle(
        lambda: f':a a skos:Concept ; skos:prefLabel "{"x" * 10_001}" .'
    ),
    "501 levels": loading_turtle(lambda: turtle_of(chain(502))),
    "too tangled": loading_turtle(tangle),
    "limit is 50,000,000": loading_turtle(broom),
    "more than 50,000,000 characters. Split it into": adding(
        "a.jsonl", lambda: json.dumps({"text": "a" * 50_000_001})
    ),
    "line 1 has more than 100,000,000": adding("a.tsv", lambda: "a" * 100_000_001),
    "a.json has more than 100,000,000": adding("a.json", lambda: f'"{"a" * 99_999_999}"'),
    "record of more than 100,000,000 characters": adding(
        "a.nbib", lambda: "PMID- 1\n" + f"AB  - {'a' * 993}\n" * 100_001
    ),
    "record of more than 100,000,000 bytes": adding(
        "a.xml", lambda: "<PubmedArticleSet><PubmedArticle>" + "a" * 101_100_000
    ),
    "50,000 pages": adding("a.pdf", lambda: pages(50_001)),
    "more than 20,000,000. Scale": adding("a.csv", lambda: "uri,count\ndog,20000001"),
    "10,000 characters. Make it a note": asking("edit", edits.AddLabel("dog", "x" * 10_001)),
    "more than 100,000 characters": asking("search", "x" * 100_001, corpora=["documents/manual"]),
    "1 to 200 intervals": asking("sweep_thresholds", "documents", start=0.799, step=0.001),
    "201 groups": asking("cluster_documents", "documents/manual", clusters=201),
    "may have 100,000 characters": asking("cypher", "RETURN 1".ljust(100_001)),
    "1 to 1,000,000 rows": asking("cypher", "RETURN 1", limit=1_000_001),
    "at most 3,600 seconds": asking("sparql", "ASK {}", timeout=3_601),
    "larger than 128 MB": asking(
        "cypher", "UNWIND range(1, 2700) AS n RETURN $text", {"text": "x" * 50_000}, timeout=120
    ),
    "64 brackets": asking("sparql", "ASK " + "{" * 65 + "}" * 65),
    "1,000,000,000 cells": lambda ws: with_many(ws, len(_MANY)).similarity_matrix,
    "5,000 columns": lambda ws: partial(list, with_many(ws, 5_001).matrix_tables()),
}


@past("more than 4,000,000,000 bytes")
def rdf_file(ws):
    with Path("a.nt").open("wb") as file:
        file.truncate(4_000_000_001)
    return partial(ws.load, "a.nt")


@past("a.xlsx unpacks to more than 250 times")
def workbook(ws):
    with ZipFile("a.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 100_000_001)
    return partial(ws.load, "a.xlsx")


@past("text has more than 50,000,000")
def text(ws):
    return partial(with_animals(ws).suggest, "a" * 50_000_001)


@past("Add a sample")
def previewed_corpus(ws):
    with_animals(ws).add_corpus(saved("long.tsv", f"{'a' * 1_000_000}\t<{EX}dog>\n" * 201))
    return partial(ws.preview, edits.AddLabel("dog", "hound"), corpus="long")


@past("at most 4,000,000")
def matched_pairs(ws):
    with_many(ws, 2_001).add_corpus(corpus_file(".", [("a", _MANY[:2_001])]))
    return partial(ws.evaluate, "documents/manual", variant="one-to-one")


@past("limit is 100,000 groups")
def evaluated_groups(ws):
    file = corpus_file(".", [("a", ["dog"], {"tag": list(range(100_001))})], "tagged.jsonl")
    with_animals(ws).add_corpus(file)
    return partial(ws.evaluate_groups, "tagged/manual", "tag")


@past("More than 20,000,000 pairs")
def links(_):
    return partial(associate, Rows(np.array([0, 6_326]), np.arange(6_326)), 6_326, "dice", 1)


@past("10,000,000 members")
def cliques(_):
    """3 ** 13 cliques of 13 terms."""
    pairs = np.array([(a, b) for a, b in combinations(range(39), 2) if a // 3 != b // 3])
    return partial(maximal_cliques, Rows.from_pairs(pairs.ravel(), pairs[:, ::-1].ravel(), 39))


@past("limit is 10,000,000,000")
def overlaps(_):
    """Each of 210,000 terms is in about 16 of 32 classes, on either side."""
    terms = pa.array(map(str, range(210_000)))
    sides = np.random.default_rng(0).random((2, 32, len(terms))) < 0.5
    classes = (Rows.from_pairs(*np.nonzero(side), 32) for side in sides)
    return partial(local_similarities, *(Classification(terms, c, False) for c in classes))


@past("1,048,575 concepts")
def sheet(_):
    return partial(write_concept_xlsx, pa.table({"uri": pa.repeat("a", 1_048_576)}), None)


@past("32,767")
def cell(ws):
    with_animals(ws).edit(edits.SetNote("dog", "x" * 32_768))
    return partial(ws.export, "a.xlsx")


def outcome(case):
    """The message, the processor's seconds until then, and whether the workspace is unchanged."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder), Workspace() as ws:
        call = case(ws)
        before, start = ws.status(), time.process_time()
        try:
            call()
        except SkoscopeError as error:
            return str(error), time.process_time() - start, ws.status() == before
        return "Accepted", 0, False


if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        print(json.dumps([name, *outcome(CASES[name])]), flush=True)
