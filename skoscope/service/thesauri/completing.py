"""Completing what someone has typed to the names of concepts."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.thesaurus import Concept, LabelKind, column
from skoscope.service.names import folded
from skoscope.service.revision import Revision
from skoscope.service.session import Session
from skoscope.service.thesauri.word_starts import WordStarts

_KINDS = (*(kind.name.lower() for kind in LabelKind), "notation")


@dataclass(frozen=True)
class Completion(Concept):
    matched: str
    """The label or notation that matched, as the thesaurus writes it."""
    kind: str
    """preferred, alternative, hidden or notation."""
    language: str
    """Of the matched label."""


def complete(
    session: Session,
    text: str,
    *,
    language: str | None = None,
    limit: int = 10,
    thesaurus: str | None = None,
) -> list[Completion]:
    """The concepts with a label or notation that begins with the text, or has a word that does.

    Letter case and accents do not count. Whole labels come first, then those in `language`, then
    those that begin with the text, then preferred ones, then short ones.
    """
    if limit < 1:
        raise InputError("The limit must be at least 1.")
    revision = session.revision(thesaurus)
    names = revision.derived("completion", lambda: _Names(revision))
    known = revision.language(language)
    number = revision.thesaurus.languages.index(known) if known else 0
    owners, texts, kinds, tags = names.owners, names.texts, names.kinds, names.tags
    found = []
    for row in names.starts.find(text, number, limit):
        concept, tag = revision.concept(owners[row], known), tags[names.languages[row]]
        found.append(Completion(concept.uri, concept.label, texts[row], _KINDS[kinds[row]], tag))
    return found


class _Names:
    """All labels and notations: the preferred first, and among equals the short."""

    def __init__(self, revision: Revision) -> None:
        thesaurus = revision.thesaurus
        labels, notations = thesaurus.labels, thesaurus.notations
        coded = pc.index_in(labels["language"], pa.array(thesaurus.languages, pa.string()))
        texts = pa.concat_arrays([table["text"].combine_chunks() for table in (labels, notations)])
        owners = np.concatenate([column(labels, "concept"), column(notations, "concept")])
        kinds = np.append(column(labels, "kind"), np.full(len(notations), len(LabelKind)))
        languages = np.append(coded.fill_null(-1).to_numpy(), np.full(len(notations), -1))
        order = np.lexsort((pc.utf8_length(texts).to_numpy(), kinds))
        owners, languages = owners[order], languages[order].astype(np.int16)
        texts = texts.take(order)
        self.texts, self.tags = tuple(texts.to_pylist()), (*thesaurus.languages, "")
        self.owners, self.kinds, self.languages = owners.data, kinds[order].data, languages.data
        self.starts = WordStarts(folded(texts), owners, languages)
