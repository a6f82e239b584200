"""Each of the lemmatiser's languages, on the start of its own dictionary.

Reading all the dictionaries whole would take more than half a minute.
"""

import re
from itertools import islice

import pytest
from simplemma.strategies.dictionaries import dictionary_factory, frontcode

from benchmarks.word_forms import audit

PLAIN = re.compile(rb"[a-z\x80-\xff]+")  # capitals and punctuation sort first, and are untypical


def opening_of(language):
    stream = dictionary_factory._read_decompressed(language)
    backwards, _, start = frontcode._read_header(stream)
    step = -1 if backwards else 1
    records = frontcode._iter_records(stream, start)
    records = islice((record for record in records if PLAIN.fullmatch(record[1])), 4000)
    return {form[::step].decode(): lemma[::step].decode() for _, form, lemma in records}


@pytest.mark.parametrize("language", sorted(dictionary_factory.SUPPORTED_LANGUAGES))
def test_labels_match_their_inflections_and_no_other_words(monkeypatch, language):
    dictionary = opening_of(language)
    monkeypatch.setattr(
        dictionary_factory.DEFAULT_DICTIONARY_FACTORY, "_get_dictionary", lambda _: dictionary
    )
    trials = audit(language, dictionary, 60)
    own = trials["missed inflections"]
    assert own.count >= 20
    assert len(own.faults) <= 0.1 * own.count, own.faults
    for name in "unrelated words matched", "first parts matched":
        assert len(trials[name].faults) <= 0.01 * trials[name].count, trials[name].faults
