"""Reading annotation sets, as concepts of a thesaurus's current revision."""

import shlex
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model.annotations import Annotations, Spans
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of
from skoscope.model.messages import with_options
from skoscope.model.origin import Origin
from skoscope.model.wording import listed
from skoscope.service.corpora.corpora import find_corpus, set_names
from skoscope.service.corpora.set_names import AUTO, has_default_name
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry, SetEntry
from skoscope.storage.tables import COVERED

MANUAL = "manual"


@dataclass(frozen=True)
class AnnotationSet:
    corpus: CorpusEntry
    stored: SetEntry | None
    """None for the manual set, which lives with its documents."""

    def __post_init__(self) -> None:
        if self.stored:
            self.stored.require_beside(self.corpus)

    @property
    def documents(self) -> int:
        """The number that it covers."""
        return self.corpus.documents - (self.stored.uncovered if self.stored else 0)

    @property
    def name(self) -> str:
        return f"{self.corpus.name}/{self.stored.name if self.stored else MANUAL}"

    @property
    def file(self) -> str:
        return (self.stored or self.corpus).file

    @property
    def language(self) -> str | None:
        return (self.stored or self.corpus).details.get("language")

    @property
    def origin(self) -> Origin:
        return self.stored.origin if self.stored else Origin()

    @property
    def thesaurus(self) -> str | None:
        """The one thesaurus that the indexer used, or that the set was translated to."""
        if self.stored and "translated_from" in self.stored.details:
            return str(self.stored.details["thesaurus"])
        used = self.stored.details.get("thesauri", []) if self.stored else []
        return str(used[0]["name"]) if len(used) == 1 else None


def require_not_manual(name: str) -> None:
    if name.casefold() == MANUAL:
        raise ConflictError("Nothing overwrites the manual set. Choose another name.")


def find_set(session: Session, name: str, thesaurus: str | None = None) -> AnnotationSet:
    """The set `CORPUS/SET`.

    A corpus's name alone means the indexer's default set for the thesaurus, or else the only set
    that can have its concepts.
    """
    corpus_name, _, set_name = name.partition("/")
    corpus = find_corpus(session, corpus_name)
    names = set_names(session, corpus)
    set_name = set_name or _meant(session, corpus, thesaurus)
    if set_name in names:
        return AnnotationSet(corpus, session.catalogue.sets(corpus.name).get(set_name))
    if set_name == MANUAL:
        raise NotFoundError(
            f'The documents of "{corpus.name}" came without subjects, so it has no manual set. '
            "Add a corpus that has subjects, or name another set."
        )
    remedy = (
        f"Make it with: index {corpus.name}"
        if set_name == AUTO
        else f"It has {listed(names) or 'none'}."
    )
    raise NotFoundError(f'"{corpus.name}" has no annotation set "{set_name}". {remedy}')


def default_set(session: Session, corpus: CorpusEntry, thesaurus: str | None) -> SetEntry | None:
    """The set that was indexed without a name: `auto`, or else one by labels before a model's."""
    own = filter(has_default_name, _stored_for(session, corpus, thesaurus))
    return min(own, key=lambda s: (s.name != AUTO, not s.origin.by_labels), default=None)


def sets_for(session: Session, corpus: CorpusEntry, thesaurus: str | None) -> list[str]:
    """The names of the sets, without those that were made for other thesauri."""
    own = {MANUAL, *(stored.name for stored in _stored_for(session, corpus, thesaurus))}
    return [name for name in set_names(session, corpus) if name in own]


def peoples_set(session: Session, corpus: CorpusEntry, thesaurus: str | None) -> str:
    """The manual set, or for documents that came without subjects the corrected one, if any."""
    corrected = [s.name for s in _stored_for(session, corpus, thesaurus) if s.origin.corrected]
    return corrected[0] if corrected and not corpus.details["subjects"] else MANUAL


def _stored_for(session: Session, corpus: CorpusEntry, thesaurus: str | None) -> list[SetEntry]:
    stored = session.catalogue.sets(corpus.name).values()
    return [each for each in stored if thesaurus is None or thesaurus in each.origin.thesauri]


def _meant(session: Session, corpus: CorpusEntry, thesaurus: str | None) -> str:
    if default := default_set(session, corpus, thesaurus):
        return default.name
    own, stored = sets_for(session, corpus, thesaurus), session.catalogue.sets(corpus.name)
    # The first correction does not change what the corpus's name means.
    others = [name for name in own if name not in stored or not stored[name].origin.corrected]
    if len(others or own) == 1:
        return (others or own)[0]
    if thesaurus and AUTO in stored and AUTO not in own:
        command = shlex.join(["fit", thesaurus, corpus.name])
        choice = f", or name one of {listed(own)}" if own else ""
        raise NotFoundError(
            f'"{corpus.name}" has no default set for "{thesaurus}": {corpus.name}/{AUTO} holds the '
            f"concepts {stored[AUTO].origin}. Make one with `{command}`{choice}."
        )
    return AUTO


def standing_in(session: Session, revision: Revision, source: AnnotationSet) -> AnnotationSet:
    """Manual subjects of another thesaurus are read as they were translated into this one."""
    sets = () if source.stored else _stored_for(session, source.corpus, revision.name)
    translated = [each for each in sets if each.details.get("translated_from") == MANUAL]
    if not translated or has_a_concept(session, revision, source):
        return source
    usual = f"{MANUAL}-{revision.name}"
    return AnnotationSet(source.corpus, min(translated, key=lambda each: each.name != usual))


@derived
def has_a_concept(session: Session, revision: Revision, source: AnnotationSet) -> bool:
    """Labels do not count: a stored label is one that the corpus's own thesaurus did not know."""
    thesaurus = revision.thesaurus
    uris = pa.chunked_array([thesaurus.uris, *thesaurus.deprecated["uri"].chunks])
    batches = session.catalogue.batches(source.file, ["subjects"])
    used = (pc.list_flatten(batch["subjects"]).unique() for batch in batches)
    return any(pc.any(pc.is_in(uris, subjects)).as_py() for subjects in used)


def covered_documents(session: Session, annotation_set: AnnotationSet) -> Flags:
    """False where the set says nothing about a document, which is not the same as no concept."""
    if annotation_set.documents == annotation_set.corpus.documents:
        return np.ones(annotation_set.documents, np.bool_)
    batches = session.catalogue.batches(annotation_set.file, [COVERED.name])
    return np.concatenate([batch[COVERED.name].to_numpy() for batch in batches])


def read_covered(
    session: Session, revision: Revision, annotation_set: AnnotationSet, among: Flags | None = None
) -> tuple[Indexes, Annotations]:
    """The rows of the documents that the set covers, and their annotations. For counting."""
    annotation_set = standing_in(session, revision, annotation_set)
    covered = covered_documents(session, annotation_set)
    rows = np.flatnonzero(covered if among is None else covered & among)
    if not len(rows):
        raise InputError(
            f"{annotation_set.name} covers none of these documents, as they are newer than the "
            "set. Make the set again."
        )
    annotations = read_set(session, revision, annotation_set)
    return rows, annotations.take(rows) if len(rows) < len(annotations) else annotations


def read_set(session: Session, revision: Revision, annotation_set: AnnotationSet) -> Annotations:
    """The whole set, without its spans. It is kept with the revision; callers get a copy."""
    return deepcopy(_whole_set(session, revision, standing_in(session, revision, annotation_set)))


@derived
def _whole_set(session: Session, revision: Revision, annotation_set: AnnotationSet) -> Annotations:
    columns = _columns(annotation_set, spans=False)
    tables = session.catalogue.batches(annotation_set.file, *columns)
    return _annotations(revision, pa.concat_tables(tables))


def read_batches(
    session: Session, revision: Revision, annotation_set: AnnotationSet, spans: bool = False
) -> Iterator[Annotations]:
    """The set in the corpus's batches."""
    annotation_set = standing_in(session, revision, annotation_set)
    tables = session.catalogue.batches(annotation_set.file, *_columns(annotation_set, spans))
    return (_annotations(revision, table) for table in tables)


def read_batch(
    session: Session, revision: Revision, annotation_set: AnnotationSet, number: int
) -> Annotations:
    """One of those batches, with its spans."""
    annotation_set = standing_in(session, revision, annotation_set)
    batches = session.catalogue.numbered(annotation_set.file)
    return _annotations(revision, batches.read(number, *_columns(annotation_set, spans=True)))


def best_of(found: Annotations, top: int | None, threshold: float | None) -> Annotations:
    require_at_least(1, "top", top)
    if threshold is not None:
        with np.errstate(over="ignore"):  # scores are stored with single precision
            kept = found.scores >= np.float32(threshold)
        if not kept.any():
            raise InputError(
                f"No score reaches {threshold:g}: the highest is {found.scores.max(initial=0):g}. "
                + with_options("Lower {threshold}.")
            )
        found = found.where(kept)
    return found if top is None else found.top(top)


def is_by_machine(annotation_set: AnnotationSet, annotations: Annotations) -> bool:
    """Imported subjects are taken for a machine's if they have scores, as people give none."""
    if annotation_set.origin.imported:
        return bool(np.any(annotations.scores != 1))
    return annotation_set.stored is not None


def first_of_their_kind(rows: Rows) -> Flags:
    """False for each repeat of a concept within its document."""
    keys = rows.keys
    if np.diff(np.sort(keys)).all():
        return np.ones(len(keys), bool)
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return first


def _columns(annotation_set: AnnotationSet, spans: bool) -> tuple[list[str], list[str]]:
    """The columns to read, and those to read with each distinct string held once."""
    columns = ["subjects"]
    if annotation_set.stored:
        columns += ["scores", "occurrences"] + ["starts", "ends"] * spans
    return columns, ["subjects.list.element"]


def _annotations(revision: Revision, table: pa.Table) -> Annotations:
    """Replacements are followed, which may make two subjects one, and unknown ones left out."""
    values = {name: pc.list_flatten(table[name]).combine_chunks() for name in table.column_names}
    subjects = values.pop("subjects")
    names = subjects.dictionary
    found = _by_uri(revision, names) if values else revision.names.find_all(names)
    concepts = found[subjects.indices.to_numpy()]
    rows = Rows(offsets_of(pc.list_value_length(table["subjects"]).to_numpy()), concepts)
    annotations = Annotations(
        rows,
        values["scores"].to_numpy() if values else np.ones(len(concepts), np.float32),
        values["occurrences"].to_numpy() if values else np.ones(len(concepts), np.int32),
        _spans(values["starts"], values["ends"]) if len(values.get("starts", ())) else None,
    )
    return annotations.where((concepts >= 0) & first_of_their_kind(rows))


def _by_uri(revision: Revision, uris: pa.Array) -> Indexes:
    """A stored set may hold the URIs of other thesauri, which are not worth trying as labels."""
    concepts = pc.index_in(uris, revision.thesaurus.uris).fill_null(-1).to_numpy().copy()
    retired = np.flatnonzero(pc.is_in(uris, revision.thesaurus.deprecated["uri"]))
    if len(retired):
        concepts[retired] = revision.names.find_all(uris.take(retired))
    return np.asarray(concepts)


def _spans(starts: pa.Array, ends: pa.Array) -> Spans:
    offsets = offsets_of(starts.value_lengths().to_numpy())
    return Spans(offsets, starts.flatten().to_numpy(), ends.flatten().to_numpy())
