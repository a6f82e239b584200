"""What load and add_corpus say of their files, and their dry runs."""

import json
import pickle
from dataclasses import replace

import pytest

import skoscope
from skoscope.model.reading import ColumnsError, ReadingLog, column_readings
from skoscope.model.reading_summary import reading_summary

PREFIXES = """@prefix : <http://x.example/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:crops a skos:Concept; skos:prefLabel "Crops"@en .
"""
FIRST = """:wheat a skos:Concept; skos:prefLabel "Wheat"@en;
    skos:altLabel "Corn"@en; skos:broader :crops .
:rye a skos:Concept; skos:prefLabel "Rye"@en; skos:broader :crops .
:oats a skos:Concept; skos:prefLabel "Oats"@en; skos:broader :crops .
:spelt a skos:Concept; skos:prefLabel "Spelt"@en; skos:broader :crops .
:flax a skos:Concept; skos:prefLabel "Flax"@en; skos:broader :crops .
:hops a skos:Concept; skos:prefLabel "Hops"@en; skos:broader :crops .
"""
SECOND = """:wheat a skos:Concept; skos:prefLabel "Wheat"@en; skos:broader :crops .
:rye a skos:Concept; skos:prefLabel "Rye"@en; owl:deprecated true .
:spelt a skos:Concept; skos:prefLabel "Spelt"@en; skos:broader :wheat .
:flax a skos:Concept; skos:prefLabel "Flax"@en; skos:broader :crops; skos:note "Blue."@en .
:hops a skos:Concept; skos:prefLabel "Hops"@en; skos:broader :crops .
:rice a skos:Concept; skos:prefLabel "Rice"@en; skos:broader :crops .
:teff a skos:Concept; skos:prefLabel "Teff"@en; skos:broader :crops .
"""


@pytest.fixture
def file(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


@pytest.fixture
def crops(file):
    with skoscope.load(file("crops.ttl", PREFIXES + FIRST)) as workspace:
        yield workspace


def test_a_dry_run_says_what_the_load_then_does_and_stores_nothing(file, tmp_path):
    path = file("crops.ttl", PREFIXES + FIRST)
    with skoscope.Workspace(tmp_path / "w") as workspace:
        tried = workspace.load(path, dry_run=True)
        assert not (tmp_path / "w").exists()
        loaded = workspace.load(path)
    assert replace(tried, dry_run=False, first=(), summary=loaded.summary) == loaded
    assert loaded.summary == (
        "Read crops.ttl as Turtle.",
        '"crops" has 7 concepts with labels in en, on 2 levels.',
    )
    wheat = next(concept for concept in tried.first if concept.label == "Wheat")
    assert (wheat.alternative_labels, wheat.broader) == (("Corn",), ("Crops",))


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_release_is_told_in_concepts_as_diff_counts_them(crops, file, dry_run):
    path = file("next.ttl", PREFIXES + SECOND)
    lists = crops.diff("crops", path).lists
    loaded = crops.load(path, name="crops", dry_run=dry_run)
    assert loaded.summary[1] == (
        'Compared with revision 1 of "crops": 2 concepts added, 1 removed, 1 deprecated, '
        "1 moved, 1 relabelled, 1 otherwise changed."
    )
    for name in "added", "removed", "deprecated", "moved", "relabelled":
        assert getattr(loaded.changes, name) == len(lists[name])
    assert (loaded.revision, crops.revision().entry.number) == (2, 1 if dry_run else 2)


def test_levels_are_counted_from_the_top_concepts(crops, file):
    path = file("two.ttl", PREFIXES + FIRST + ':soil a skos:Concept; skos:prefLabel "Soil"@en .')
    assert crops.load(path, dry_run=True).summary[-1].endswith("on 2 levels.")


def test_the_same_file_again_changes_nothing(crops, tmp_path):
    tried = crops.load(tmp_path / "crops.ttl", dry_run=True)
    assert (tried.revision, tried.summary[-1]) == (1, 'This changes nothing in "crops".')


def test_a_dry_run_of_a_corpus_reads_only_its_beginning(crops, file):
    line = json.dumps({"text": "Wheat " * 100, "subjects": ["Corn", "Comets"]}) + "\n"
    tried = crops.add_corpus(file("many.jsonl", line * 20_000 + "{broken"), dry_run=True)
    assert (tried.documents, tried.complete, len(tried.first)) == (1_000, False, 5)
    assert tried.summary[-1].startswith("Only the first 1,000 documents were read.")
    first = tried.first[0]
    assert (first.subjects, first.unknown_subjects) == (("Wheat",), ("Comets",))
    assert len(first.text) < first.characters == 599
    assert crops.corpora() == []


def test_adding_and_fitting_name_the_columns(crops, file):
    path = file(
        "notes.csv", "id,text,subjects,year\n1,Wheat and rye,Wheat,2001\n2,Oats,Oats,2002\n"
    )
    added = crops.add_corpus(path)
    assert added.summary == (
        "Read notes.csv as CSV.",
        'Columns: identifiers from "id"; text from "text"; subjects from "subjects".',
        'Kept as metadata: "year".',
        '"notes" has 2 documents with 2 manual subjects from "crops".',
    )
    assert crops.fit("crops", path).reading_summary == added.summary
    assert crops.fit("crops", "notes").readings == ()


def test_foreign_subjects_are_refused_with_the_columns(crops, file):
    with pytest.raises(ColumnsError, match="No subject") as refusal:
        crops.add_corpus(file("notes.csv", "text,subjects\nWheat,Comets\n"))
    error = pickle.loads(pickle.dumps(refusal.value))
    assert [column.examples for column in error.reading.columns] == [("Wheat",), ("Comets",)]


def test_what_is_left_out_is_counted_with_examples():
    log = ReadingLog("a.xlsx", "Excel")
    log.sheet, log.columns = "Terms", column_readings(["Term", ""], ["prefLabel@de", "ignored"])
    for name in "ABCD":
        log.leave_out("entry", "without a label", name)
    log.leave_out("row", "with totals", "Total")
    assert reading_summary([log.reading()]) == (
        'Read a.xlsx as Excel, sheet "Terms".',
        'Columns: preferred labels from "Term" (de).',
        'Not used: "column 2".',
        'Left out: 4 entries without a label (such as "A", "B", "C").',
        'Left out: 1 row with totals ("Total").',
    )
