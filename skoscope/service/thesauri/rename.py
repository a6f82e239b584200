"""Renaming a thesaurus."""

from dataclasses import dataclass, replace

from skoscope.model.arguments import valid_name
from skoscope.model.results import Result
from skoscope.service.corpora.set_names import AUTO, free_name, has_default_name, long_name
from skoscope.service.state.session import Session
from skoscope.storage.renaming import Renaming, rename_in_record


@dataclass(frozen=True)
class Renamed(Result):
    name: str
    former_name: str
    renamed_sets: tuple[str, ...]
    """The new names of the annotation sets that Skoscope had named after the thesaurus."""


def rename_thesaurus(session: Session, name: str, new_name: str) -> Renamed:
    """Give a thesaurus another name, whole or not at all. Its concepts keep their URIs.

    Its history, releases, proposals, models, annotation sets and corrections stay with it.
    """
    renaming = Renaming(session.entry(name).thesaurus, valid_name(new_name.strip()))
    if renaming.new == renaming.old:
        return Renamed(renaming.new, renaming.old, ())
    sets: dict[tuple[str, str], str] = {}

    def record() -> None:
        sets.update(_set_names(session, renaming))
        rename_in_record(session.database, renaming, sets)

    session.store.rename(renaming, record)
    names = tuple(f"{corpus}/{new}" for (corpus, _), new in sets.items())
    return Renamed(renaming.new, renaming.old, names)


def _set_names(session: Session, renaming: Renaming) -> dict[tuple[str, str], str]:
    """A set such as `auto-stw` is recognised by its name when the corpus is indexed again."""
    names: dict[tuple[str, str], str] = {}
    for each in session.catalogue.indexed_with(renaming.old):
        if each.name != AUTO and has_default_name(each) and not each.origin.model:
            thesauri = [renaming.new if t == renaming.old else t for t in each.origin.thesauri]
            origin = replace(each.origin, thesauri=tuple(thesauri))
            sets = session.catalogue.sets(each.corpus)
            sets |= {new: each for (corpus, _), new in names.items() if corpus == each.corpus}
            names[each.corpus, each.name] = free_name(sets, origin, long_name(origin))
    return names
