"""Whether an automatic set is behind its thesaurus, and the command that refreshes it."""

import shlex
from collections.abc import Iterator

from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.service.corpora.set_names import AUTO
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import SetEntry


def stale_warnings(session: Session, *sets: AnnotationSet) -> tuple[str, ...]:
    """One for each of the sets that is out of date, however often it is named."""
    return tuple(
        f"{name} is out of date: the thesaurus has changed since it was made. "
        f"Refresh it with: {command}"
        for name, each in {each.name: each for each in sets}.items()
        if (command := refresh_command(session, each))
    )


def refresh_command(session: Session, annotation_set: AnnotationSet) -> str | None:
    """None unless the indexer made the set from a revision that differs from the latest."""
    if stored := annotation_set.stored:
        for used in stored.details.get("thesauri", ()):
            moved_on = used["token"] != session.entry(used["name"]).token
            if moved_on and session.record.since(used["name"], used["revision"]):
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
