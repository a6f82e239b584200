"""The labels of one language, for other tools: Annif's vocabulary and search engines' synonyms."""

from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.writers.texts import escaped, joined, on_one_line, write_rows
from skoscope.model.language_tags import language_code
from skoscope.model.thesaurus import Thesaurus, column


def write_annif_vocabulary(thesaurus: Thesaurus, language: str, stream: IO[bytes]) -> int:
    """URI, label and the first notation of each current concept. Gives their number."""
    notations = thesaurus.notations
    concepts = pa.array(range(len(thesaurus)), pa.int32())
    first = pc.index_in(concepts, notations["concept"].combine_chunks())
    notation = joined("\t", on_one_line(notations["text"].combine_chunks().take(first)))
    label = on_one_line(thesaurus.captions(language))
    write_rows(stream, "<", thesaurus.uris, ">\t", label, notation.fill_null(""), "\n")
    return len(thesaurus)


def write_synonyms(thesaurus: Thesaurus, language: str, stream: IO[bytes]) -> int:
    """One rule in Solr's format for each concept with several labels. Gives their number.

    A label with no letter or digit is left out: an analyser would reduce it to nothing, and the
    engine would refuse the whole file.
    """
    labels = thesaurus.labels.filter(thesaurus.assignable[column(thesaurus.labels, "concept")])
    labels = labels.filter(pc.field("language").isin([language_code(language), ""]))
    labels = labels.filter(pc.match_substring_regex(labels["text"], r"[\pL\pN]"))
    terms = escaped(on_one_line(labels["text"].combine_chunks()), {"\\": "\\\\", ",": "\\,"})
    terms = pc.replace_substring_regex(terms, "^#|=>", r"\\\0")
    rules: dict[int, dict[str, None]] = {}
    for concept, term in zip(labels["concept"].to_pylist(), terms.to_pylist(), strict=True):
        rules.setdefault(concept, {})[term] = None
    lines = [", ".join(rule) + "\n" for rule in rules.values() if len(rule) > 1]
    stream.write("".join(lines).encode())
    return len(lines)
