"""Which thesaurus a search is in, and which annotation set of which corpora it covers."""

import shlex
from collections.abc import Sequence

from skoscope.errors import InputError, NotFoundError
from skoscope.service.corpora.annotations import AnnotationSet, default_set, find_set
from skoscope.service.corpora.corpora import find_corpus, set_names
from skoscope.service.corpora.sets_of_a_thesaurus import own_sets, require_own
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

Scope = tuple[Revision, list[AnnotationSet]]


def search_scope(session: Session, names: Sequence[str], options: SearchOptions) -> Scope:
    """`names` are corpora or sets. Without any, the scope is the corpora of the thesaurus."""
    if not names:
        return _whole_scope(session, options)
    sets = [_named(session, name, options) for name in names]
    if len({each.corpus.name for each in sets}) < len(sets):
        raise InputError("A corpus is named twice. Search one annotation set of each corpus.")
    revision = _revision(session, sets, options)
    if options.match != WORDS:
        for each in sets:
            require_own(session, revision, each)
    return revision, sets


def _whole_scope(session: Session, options: SearchOptions) -> Scope:
    """Other thesauri's documents stay out, as they would make every concept and word look rare."""
    if not (corpora := list(session.catalogue.corpora().values())):
        raise NotFoundError("The workspace has no corpus to search. Add one with: corpus add")
    stored = [AnnotationSet(c, s) for c in corpora for s in session.catalogue.sets(c.name).values()]
    revision, sets = _revision(session, stored, options), []
    for corpus in corpora:
        if default := default_set(session, corpus, revision.name):
            sets.append(AnnotationSet(corpus, default))
        elif set_names(session, corpus):
            sets += own_sets(session, revision, corpus)[:1]
        elif options.match == WORDS:
            sets.append(AnnotationSet(corpus, None))
    if not sets:
        command = shlex.join(["index", corpora[0].name, "--thesaurus", revision.name])
        raise NotFoundError(
            f'No corpus has annotations from "{revision.name}". Make some with: {command}'
        )
    return revision, sets


def _named(session: Session, name: str, options: SearchOptions) -> AnnotationSet:
    """Words can be searched in a corpus that has no annotations."""
    if options.match == WORDS and "/" not in name:
        corpus = find_corpus(session, name)
        return AnnotationSet(corpus, default_set(session, corpus, options.thesaurus))
    return find_set(session, name, options.thesaurus)


def _revision(session: Session, sets: Sequence[AnnotationSet], options: SearchOptions) -> Revision:
    """Of the thesaurus that is named, or else of the one that the sets were indexed with."""
    used = {each.thesaurus for each in sets}.intersection(session.record.thesauri())
    return session.revision(options.thesaurus or (used.pop() if len(used) == 1 else None))
