"""The packed form of the lemmatiser's dictionaries, and its place in the cache."""

import os
import subprocess
import sys

import pytest

import skoscope
from skoscope.indexing.dictionaries import PackedDictionary, dictionary

THESAURUS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<http://example.org/mouse> a skos:Concept ; skos:prefLabel "Mouse"@en .
"""


@pytest.mark.parametrize(
    "lemmas", [{}, {"ab": "b"}, {"ab": "b", "b": "abc", "Bäume": "Baum", "a b": "a", "經": "經"}]
)
def test_a_packed_dictionary_has_its_words_and_no_part_of_them(lemmas):
    packed = PackedDictionary(PackedDictionary.of(lemmas).arrays)
    assert dict(packed) == lemmas
    assert len(packed) == len(lemmas)
    assert not any(word in packed for word in ("", "a", "abc", "Baum", "bäume"))


def test_english_survives_packing():
    english = dictionary("en")
    assert english["mice"] == "mouse"
    assert dict(PackedDictionary.of(english)) == dict(english)


@pytest.mark.parametrize("writable", [True, False])
def test_later_processes_suggest_the_same_without_importing_the_lemmatiser(tmp_path, writable):
    """In any workspace, or in the same one where the user has no cache folder."""
    (file := tmp_path / "animals.ttl").write_text(THESAURUS)
    first, second = tmp_path / "first", tmp_path / "second"
    for path in first, second:
        with skoscope.Workspace(path) as workspace:
            workspace.load(file)
    home = (tmp_path if writable else file) / "cache"
    program = (
        "import sys, skoscope;"
        "(found,) = skoscope.Workspace(sys.argv[1]).suggest('Three blind mice').results;"
        "print(found.label, 'simplemma' in sys.modules)"
    )

    def suggested(path):
        command = [sys.executable, "-c", program, path]
        env = {**os.environ, "XDG_CACHE_HOME": str(home)}
        run = subprocess.run(command, check=True, capture_output=True, text=True, env=env)
        return run.stdout.split()

    assert suggested(first) == ["Mouse", "True"]
    assert suggested(second if writable else first) == ["Mouse", "False"]
    (entry,) = ((home / "skoscope" if writable else first / "cache") / "dictionaries").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"mice\tmouse", b"mice\thouse"))
    assert suggested(first) == ["Mouse", "True"]
