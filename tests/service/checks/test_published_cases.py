"""The W3C's examples, and the test files of qSKOS and Skosify."""

import csv

import pytest

import skoscope
from skoscope.errors import InputError

INVALID = {
    "several-preferred-labels": [12],
    "label-clashes": [13, 14, 15],
    "relation-clashes": [26, 27, 28, 29, 59, 60, 61],
    "collection-clashes": [45, 46, 47],
    "mapping-clashes": [52, 53],
}
QSKOS = {
    "orphan concepts": "oc",
    "disconnected concept clusters": "dcc",
    "hierarchical cycles": "chr",
    "incomplete language coverage": "ilc",
    "omitted or invalid language tags": "oilt",
    "overlapping labels (conflicts)": "ol",
    "ambiguous notation references": "anr",
    "empty labels": "el",
    "hierarchical redundancy": "hr",
    "mapping clashes": "mc",
    "mapping relations misuse": "mri",
    "concepts and schemes with missing labels": "ml",
    "schemes without top concepts": "otc",
    "reflexively related concepts": "rrc",
    "associative vs hierarchical clashes": "rc",
    "solely transitively related concepts": "strc",
    "top concepts having broader concepts": "tchbc",
    "undefined SKOS resources": "usr",
    "undocumented concepts": "uc",
    "unidirectionally related concepts": "urc",
    "labels with unprintable characters": "ucil",
    "valueless associative relations": "var",
}
TOTALS = {
    "involved concepts": "concepts",
    "concept schemes": "schemes",
    "collections": "collections",
}
NOT_REPORTED = {"lexical relations", "semantic relations", "aggregation relations"}


@pytest.fixture(scope="module")
def check(engine):
    with skoscope.Workspace(**engine) as workspace:
        yield workspace.check


def test_w3c_examples(check, data):
    files = sorted((data / "skos-tests/w3c-examples").glob("*/*.ttl"))
    found = {f.stem: [e.check for e in check(f, only="error").findings] for f in files}
    invalid = {f"ex{number}": [name] for name, numbers in INVALID.items() for number in numbers}
    assert set(invalid) == {file.stem for file in files if file.parent.name == "invalid"}
    assert found == {file.stem: [] for file in files} | invalid


def test_qskos_counts(check, data):
    folder = data / "skos-tests/qskos"
    with (folder / "EXPECTED.tsv").open() as table:
        rows = list(csv.reader(table, delimiter="\t"))[1:]
    expected = {(file, name): int(count) for file, name, count in rows if name not in NOT_REPORTED}
    expected["components_1.rdf", "disconnected concept clusters"] -= 1  # the largest is no finding
    found = {
        (file, name): getattr(check(folder / file, only="S9"), TOTALS[name])
        if name in TOTALS
        else len(check(folder / file, only=QSKOS[name]).findings)
        for file, name in expected
    }
    assert found == expected


def test_a_malformed_file_is_refused(check, data):
    with pytest.raises(InputError, match=r"skosxl\.rdf"):
        check(data / "skos-tests/qskos/skosxl.rdf")


def test_what_skosify_repairs_is_found_before_and_gone_after(check, data):
    before, after = (check(data / f"skos-tests/skosify/milk.{end}.ttl") for end in ("in", "out"))
    repaired = {row.check for row in before.summary} - {row.check for row in after.summary}
    assert repaired == {"omitted-top-concepts", "unidirectional-relations"}
    assert before.errors == after.errors == 0
    assert check(data / "skos-tests/skosify/dctype.in.rdf").concepts == 0
    converted = check(data / "skos-tests/skosify/dctype.out.ttl")
    assert (converted.concepts, converted.errors) == (12, 0)
