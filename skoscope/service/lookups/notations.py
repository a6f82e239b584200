"""One notation for each concept, for the protocols that have room for no more."""

from skoscope.service.revision import Revision


def first_notations(revision: Revision) -> dict[int, str]:
    def made() -> dict[int, str]:
        rows = revision.thesaurus.notations.to_pydict()
        return dict(zip(reversed(rows["concept"]), reversed(rows["text"]), strict=True))

    return revision.derived("first notations", made)
