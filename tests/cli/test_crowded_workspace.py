"""What else a workspace holds changes no command's answer."""

import shutil

import pytest

from tests.cli.holdings import PAIRS
from tests.cli.lines import (
    ADDING,
    LISTING,
    OF_THE_THESAURUS,
    READING,
    REMOVING,
    answer,
    command_of,
    commands,
)

BLANK, WALKS, REZEPTE, NIGHTS = PAIRS
ELSEWHERE = {"demo": "it has a workspace of its own", "serve": "tests/web"}
ELSEWHERE |= {
    f"mappings {verb}": "it takes two thesauri that overlap: test_mappings.py"
    for verb in ("show", "import", "settle", "translate")
}


def test_every_command_has_a_line():
    """The edits all find their thesaurus in one way, so a few of them stand for the rest."""
    covered = set(map(command_of, [*READING, *OF_THE_THESAURUS, *LISTING, *ADDING, *REMOVING]))
    assert {name for name in commands() if not name.startswith("edit ")} - covered == {*ELSEWHERE}


@pytest.mark.parametrize(
    ("line", "pair"),
    [(line, pair) for line in READING for pair in PAIRS]
    + [(line, pair) for line in OF_THE_THESAURUS for pair in (WALKS, REZEPTE)],
    ids=lambda value: getattr(value, "corpus", value),
)
def test_a_reading_command_answers_as_it_does_alone(line, pair, crowded, alone, files):
    expected = answer(line, pair, alone[pair], files)
    assert pair.blank or not expected.error
    assert answer(line, pair, crowded, files, name_thesaurus=True) == expected
    if "--thesaurus" not in line and (unnamed := answer(line, pair, crowded, files)) != expected:
        assert "Name one with --" in (unnamed.error or ""), "It guessed, and wrongly."


@pytest.mark.parametrize("pair", [WALKS, REZEPTE], ids=lambda pair: pair.corpus)
def test_changes_do_what_they_do_alone_and_nothing_to_the_rest(
    pair, crowded, alone, files, tmp_path
):
    together = shutil.copytree(crowded, tmp_path / "together")
    apart = shutil.copytree(alone[pair], tmp_path / "apart")

    def errors(lines):
        """Of the lines, which must have the same answer in both workspaces."""
        answers = {}
        for line in lines:
            answers[line] = answer(line, pair, apart, files)
            assert answer(line, pair, together, files, name_thesaurus=True) == answers[line], line
        return {line for line in lines if answers[line].error}

    assert errors(ADDING) == {"edit delete {6}", "sync --dry-run"}  # it is used; there is no Neo4j
    assert errors(["evaluate {c}/auto", "diff {t}@1 {t} --corpus {c}/manual", "history"]) == set()
    for line, name in LISTING.items():
        assert name.format(c=pair.corpus) in answer(line, pair, together, files).printed, line
    assert errors(REMOVING) == set()
    for other in set(PAIRS) - {pair}:
        for line in "stats {c}", "search {1} --corpus {c}", "annotations list {c}", "history":
            expected = answer(line, other, alone[other], files)
            assert answer(line, other, together, files, name_thesaurus=True) == expected, line


def test_a_corpus_indexed_with_two_thesauri_answers_for_each(crowded, alone, files, tmp_path):
    together = shutil.copytree(crowded, tmp_path / "together")
    assert not answer("fit sky {c}", WALKS, together, files).error
    for line in "stats {c}", "search {1}", "evaluate {c}/auto", "document {c} d1":
        expected = answer(line, WALKS, alone[WALKS], files)
        assert answer(line, WALKS, together, files, name_thesaurus=True) == expected, line
    for line in "stats {}", "search dog --corpus {}", "suitability {}", "groups {} --by year":
        bare, full = (line.format(name) for name in ("walks", "walks/auto-sky"))
        expected = answer(full, NIGHTS, together, files)
        assert not expected.error
        assert answer(bare, NIGHTS, together, files, name_thesaurus=True) == expected, line


@pytest.mark.parametrize(
    "line",
    [
        "stats {c}",
        "suitability {c}/auto",
        "evaluate {c}/auto",
        "check --corpus {c}",
        "search fruit --corpus {c}",
        "search fruit --corpus {c}/auto",
        "relevance {files}/{c}.qrels --topics {files}/{c}.tsv --corpus {c}",
        "document {c} d1",
    ],
)
def test_another_thesaurus_s_set_does_not_pass_for_an_empty_one(line, crowded, files):
    error = answer(f"{line} --thesaurus food", WALKS, crowded, files).error
    assert "concept of" in (error or "")
