"""The workspace's trained models, and the indexer that applies one to a revision."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, NotFoundError
from skoscope.model.arrays import Indexes
from skoscope.model.language_tags import language_code
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.wording import listed
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.indexing.languages import has_labels, open_dictionary
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts, installation
from skoscope.storage.models import ModelEntry, Models

if TYPE_CHECKING:
    from skoscope.indexing.learning.migration import WordList
    from skoscope.indexing.learning.model import Model, ModelIndexer
    from skoscope.indexing.learning.terms import TermReader
    from skoscope.indexing.learning.text_batch import Reader

_FEWEST_RECOVERED = 0.75


@dataclass(frozen=True)
class ModelInfo(Result):
    name: str
    thesaurus: str
    revision: int
    """The one that it was trained on. It works with later ones too."""
    corpus: str
    """The corpora or sets that it learnt from, separated by commas."""
    language: str
    """That of most training documents."""
    languages: tuple[str, ...]
    """All that it reads."""
    documents: int
    concepts: int
    """Those that the training documents have as subjects."""


def models(session: Session) -> list[ModelInfo]:
    """The trained models."""
    held = session.record.thesauri()  # a visitor's record has the public ones alone
    found = map(_info, Models(session.database).entries().values())
    return [info for info in found if info.thesaurus in held]


def remove_model(session: Session, name: str) -> None:
    """Remove a model. The annotation sets that it made stay."""
    Models(session.database).remove(_find(session, name))


def keep_model(
    session: Session,
    revision: Revision,
    model: "Model",
    words: Iterable["WordList"],
    borrowed: Mapping[str, str],
    info: ModelInfo,
    corrections: Mapping[str, int],
) -> None:
    """`words` has each language's training words with their stems, for later versions to read."""
    from skoscope.indexing.learning.model import FORMAT
    from skoscope.indexing.learning.packing import packed

    uris = np.frombuffer("\n".join(revision.thesaurus.uris.to_pylist()).encode(), np.uint8)
    details = {"info": vars(info), "format": FORMAT, "token": revision.entry.token}
    details |= {"borrowed_labels": borrowed, "installation": installation()}
    details["corrections"] = corrections
    arrays = packed(model, "model") | {"uris": uris}
    for number, word_list in enumerate(words):
        details[_of_language("sample", number)] = word_list.sample()
        arrays |= packed(word_list, _of_language("words", number))
    Models(session.database).put(info.name, arrays, details)


def model_indexer(session: Session, revision: Revision, name: str) -> "ModelIndexer":
    """The model, brought up to date with whatever has changed since it was trained."""
    from skoscope.indexing.learning.model import READABLE_FORMATS

    entry = _find(session, name)
    if entry.details["format"] not in READABLE_FORMATS:
        raise InputError(
            f'The model "{name}" is from another version of Skoscope. '
            + with_options("Train it again with {replace}.")
        )
    return _applied(session, revision, entry.file, entry=entry)


@derived
def _applied(
    session: Session, revision: Revision, file: str, *, entry: ModelEntry
) -> "ModelIndexer":
    from skoscope.indexing.learning.model import Model, ModelIndexer
    from skoscope.indexing.learning.packing import unpacked

    arrays = Models(session.database).arrays(entry)
    model = unpacked(Model, arrays, "model")
    if entry.details["token"] != revision.entry.token:
        numbers = _numbers(revision, arrays["uris"])
        _require_related(revision, _info(entry), numbers[model.memory.subjects.columns])
        model = model.renumbered(numbers, len(revision.thesaurus) + 1)
    languages = enumerate(_info(entry).languages)
    terms = {code: _term_reader(session, entry, model, arrays, n) for n, code in languages}
    texts = reader(session, revision, terms, entry.details.get("borrowed_labels", {}))
    return ModelIndexer(model, texts, entry.file, guessing=not _has_word_list(entry))


def reader(
    session: Session,
    revision: Revision,
    terms: Mapping[str, "TermReader"],
    borrowed: Mapping[str, str],
) -> "Reader":
    """`terms` has a reader for each language. Some have `borrowed` another language's labels."""
    from skoscope.indexing.learning.packing import packed, unpacked
    from skoscope.indexing.learning.profiles import Profiles
    from skoscope.indexing.learning.terms import TermReader
    from skoscope.indexing.learning.text_batch import Language, Reader

    languages, labelled = [], set()
    for code, own in terms.items():
        wanted = dict.fromkeys([code, borrowed.get(code, code)])
        codes = [each for each in wanted if has_labels(revision, each)]
        codes = codes or list(revision.thesaurus.languages[:1]) or [code]
        matchers = tuple(label_indexer(session, revision, each) for each in codes)
        words = TermReader(code) if own.translates else own
        languages.append(Language(code, own, matchers, words))
        labelled.update(codes)

    def built() -> Parts:
        profiles = Profiles.build(revision.thesaurus, revision.hierarchy, sorted(labelled))
        return packed(profiles, "profiles")

    name = " ".join(["profiles", *sorted(labelled)])
    arrays = session.disk_cache.parts(revision.entry.token, name, built)
    return Reader(languages, unpacked(Profiles, arrays, "profiles"))


def _term_reader(
    session: Session, entry: ModelEntry, model: "Model", arrays: Parts, number: int
) -> "TermReader":
    """What reads the words of one of the model's languages as the model knows them."""
    from skoscope.indexing.learning import migration
    from skoscope.indexing.learning.packing import packed, unpacked
    from skoscope.indexing.learning.terms import TermReader

    language, space = _info(entry).languages[number], model.memory.space
    open_dictionary(session, language)
    if entry.details.get("installation") == installation():
        return TermReader(language)
    sample = entry.details[_of_language("sample", number)]

    def compared() -> Parts:
        words = unpacked(migration.WordList, arrays, _of_language("words", number))
        return packed(migration.Changes.since(words, language), "changes")

    if _has_word_list(entry):
        name = _of_language("changes", number)
        kept = session.disk_cache.parts(Path(entry.file).name, name, compared)
        changes = unpacked(migration.Changes, kept, "changes")
        terms = TermReader(language, migration.ExactTranslation(changes) if changes else None)
    else:
        guesses = migration.GuessedTranslation(space, sample, language)
        terms = migration.PlainReader(language, guesses)
    share = migration.agreement(terms, sample, space)
    if share < _FEWEST_RECOVERED:
        raise InputError(
            f'The model "{entry.name}" was trained with another version of the stemmer, and only '
            f"{share:.0%} of its words can be recovered. "
            + with_options("Train it again with {replace}.")
        )
    return terms


def _of_language(name: str, number: int) -> str:
    return f"{name}{number or ''}"


def _has_word_list(entry: ModelEntry) -> bool:
    return "installation" in entry.details


def _numbers(revision: Revision, text: Any) -> Indexes:
    """Each URI's concept or its replacement, or else -1. One more entry stands for no concept."""
    uris, thesaurus = pa.array(text.tobytes().decode().split("\n")), revision.thesaurus
    numbers = pc.index_in(uris, thesaurus.uris).fill_null(-1).to_numpy().copy()
    retired = np.flatnonzero(pc.is_in(uris, thesaurus.deprecated["uri"]))
    numbers[retired] = revision.names.find_all(uris.take(retired)).clip(-1)
    return np.append(numbers, -1)


def _require_related(revision: Revision, info: ModelInfo, subjects: Indexes) -> None:
    if np.mean(subjects >= 0) < 0.5:
        same = info.thesaurus == revision.name
        remedy = "Train it again." if same else f'It was trained for "{info.thesaurus}".'
        raise InputError(
            f'Most subjects that the model "{info.name}" learnt are not concepts of '
            f'"{revision.name}". {remedy}'
        )


def _find(session: Session, name: str) -> ModelEntry:
    known = Models(session.database).entries()
    if name not in known:
        others = [info.name for info in models(session)]
        remedy = (
            f"There is {listed(others, 20)}."
            if others
            else "Make one with: train CORPUS --name NAME"
        )
        raise NotFoundError(f'No model is named "{name}". {remedy}')
    return known[name]


def _info(entry: ModelEntry) -> ModelInfo:
    stored = entry.details["info"]
    codes = tuple(map(language_code, stored.get("languages", [stored["language"]])))
    return ModelInfo(**stored | {"language": codes[0], "languages": codes})
