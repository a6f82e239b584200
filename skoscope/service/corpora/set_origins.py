"""How each annotation set of a corpus was made, so that it can be made again."""

from dataclasses import dataclass

from skoscope.service.corpora.annotations import AnnotationSet, find_set
from skoscope.service.corpora.corpora import find_corpus, set_names
from skoscope.service.corpora.set_names import has_default_name
from skoscope.service.corpora.stale_sets import refresh_command
from skoscope.service.state.session import Session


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
        )
        for each in sets
    ]


def _recipe(annotation_set: AnnotationSet) -> Recipe | None:
    stored = annotation_set.stored
    if not (stored and (used := stored.details.get("thesauri"))):
        return None
    model, thesauri = stored.details["model"], tuple(each["name"] for each in used)
    options = stored.details["options"]
    return Recipe(stored.corpus, stored.name, thesauri, model and model["name"], **options)
