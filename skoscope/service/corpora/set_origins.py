"""How each annotation set was made, whether it is out of date, and how to make it again."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import AnnotationSet, find_set
from skoscope.service.corpora.corpora import find_corpus, set_names
from skoscope.service.corpora.set_names import AUTO, has_default_name
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import SetEntry


@dataclass(frozen=True)
class Recipe:
    """The arguments of `index`."""

    corpus: str
    name: str
    thesaurus: tuple[str, ...]
    model: str | None
    language: str | None
    disambiguate: bool
    limit: int | None
    threshold: float


@dataclass(frozen=True)
class SetOrigin:
    name: str
    origin: str
    """Its thesauri and method, in words."""
    default: bool
    """The indexer made it without being given a name."""
    recipe: Recipe | None
    """None for a manual or imported set."""
    out_of_date: bool
    documents_not_covered: int = 0
    """Those that it says nothing about, such as the ones added or replaced since it was made."""
    thesauri: tuple[str, ...] = ()
    """Those that it was made for. The manual set names none."""


def set_origins(session: Session, corpus: str) -> list[SetOrigin]:
    """No annotation is read, so this is quick for a corpus of any size."""
    names = set_names(session, find_corpus(session, corpus))
    sets = [find_set(session, f"{corpus}/{name}") for name in names]
    return [
        SetOrigin(
            each.name,
            str(each.origin),
            bool(each.stored and has_default_name(each.stored)),
            _recipe(each),
            bool(refresh_command(session, each)),
            each.corpus.documents - each.documents,
            each.origin.thesauri,
        )
        for each in sets
    ]


def stale_warnings(session: Session, *sets: AnnotationSet) -> tuple[str, ...]:
    """One for each of the sets that is out of date or incomplete, however often it is named."""
    warnings = (_warning(session, each) for each in {each.name: each for each in sets}.values())
    return tuple(filter(None, warnings))


def _warning(session: Session, each: AnnotationSet) -> str | None:
    command = refresh_command(session, each)
    if each.origin.corrected and each.documents < each.corpus.documents:
        return (
            f"{each.name} has the {counted(each.documents, 'document')} corrected so far. "
            "The figures leave out the others."
        )
    if missing := each.corpus.documents - each.documents:
        return (
            f"{each.name} does not cover {counted(missing, 'document')} of the corpus, so the "
            "figures leave them out." + (f" Refresh it with: {command}" if command else "")
        )
    return command and (
        f"{each.name} is out of date: the thesaurus has changed since it was made. "
        f"Refresh it with: {command}"
    )


def refresh_command(session: Session, annotation_set: AnnotationSet) -> str | None:
    """None unless the indexer made the set, and the thesaurus or the documents have changed."""
    if stored := annotation_set.stored:
        for used in stored.details.get("thesauri", ()):
            moved_on = used["token"] != session.entry(used["name"]).token
            if stored.uncovered or (
                moved_on and session.record.since(used["name"], used["revision"])
            ):
                return shlex.join(_words(session, stored))
    return None


def _words(session: Session, stored: SetEntry) -> Iterator[str]:
    options, model = stored.details["options"], stored.details["model"]
    values = [
        ("name", stored.name != AUTO and stored.name),
        ("model", model and model["name"]),
        *((option, options[option]) for option in ("language", "limit", "threshold")),
    ]
    if len(session.record.thesauri()) > 1:
        values += [("thesaurus", used["name"]) for used in stored.details["thesauri"]]
    yield from ("index", stored.corpus)
    for option, value in values:
        if value:
            yield from (f"--{option}", str(value))
    if not options["disambiguate"]:
        yield "--no-disambiguation"


def _recipe(annotation_set: AnnotationSet) -> Recipe | None:
    stored = annotation_set.stored
    if not (stored and (used := stored.details.get("thesauri"))):
        return None
    model, thesauri = stored.details["model"], tuple(each["name"] for each in used)
    options = stored.details["options"]
    return Recipe(stored.corpus, stored.name, thesauri, model and model["name"], **options)
