"""The commands on mappings, from an alignment to a translated catalogue."""

import json
import re

import pytest

from tests.mapped_thesauri import OURS, concept, mapping_file, turtle


@pytest.fixture
def say(run, tmp_path):
    def say(*words):
        outcome = run(*words)
        assert outcome.status == 0, outcome.err
        return re.sub(r" +", " ", outcome.out + outcome.err)

    for name in "ours", "theirs":
        (tmp_path / f"{name}.ttl").write_text(turtle(name[0]))
        say("load", f"{name}.ttl")
    return say


def test_a_file_is_reviewed_used_and_checked(say, run, tmp_path):
    ours = "--thesaurus", "ours"
    file = mapping_file(tmp_path, "dog exact dog", "cat close cat")
    assert "2 new (1 to 2)" in say("mappings", "import", file, "--propose", *ours)
    assert "Concept Dog Dog\nBelow Animal Animal\nNarrower Poodle\n" in say("mappings", "show", 1)
    assert "Accepted 0" in say("mappings", "accept", *ours)  # they have no score
    assert say("proposals", "accept", 1, 2).count("accepted as revision 2") == 2
    assert "theirs 1 1" in say("mappings", "list", *ours)

    document = {"text": "A text", "subjects": [OURS + "dog", OURS + "saw"]}
    (tmp_path / "c.jsonl").write_text(json.dumps(document))
    say("corpus", "add", "c.jsonl", *ours)
    translated = say("mappings", "translate", "c/manual", "--to", "theirs")
    assert "Subjects lost 1 of 2 (50.0%)" in translated
    assert "\nSaw 1\n" in translated

    (tmp_path / "theirs.ttl").write_text(turtle("t", cat=concept("t", "cat", "animal", "Lynx")))
    assert "Look again at 1 mapping, where a concept is relabelled" in say("load", "theirs.ttl")
    assert '"Cat" is called "Lynx".' in say("mappings", "check", *ours)
    assert run("mappings", "settle", "remove", *ours).status == 2  # all of them only with --all
    say("mappings", "settle", "remove", "Lynx", *ours)
    assert "No mapping needs another look." in say("mappings", "check", *ours)
