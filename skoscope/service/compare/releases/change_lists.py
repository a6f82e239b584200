"""Every list of changes between two releases."""

from skoscope.model.release_changes import Changes, Dropped
from skoscope.service.compare.releases import details
from skoscope.service.compare.releases.groups import groups
from skoscope.service.state.session import Session
from skoscope.service.thesauri.releases import changes
from skoscope.service.thesauri.releases.release_pair import Releases


def all_changes(session: Session, releases: Releases, dropped: dict[int, Dropped]) -> Changes:
    return Changes(
        added=changes.added(releases),
        removed=changes.removed(releases, dropped),
        deprecated=changes.deprecated(releases, dropped),
        moved=changes.moved(releases),
        relabelled=changes.relabelled(releases),
        notes=details.notes(releases),
        related=details.related(releases),
        mappings=details.mappings(releases),
        notations=details.notations(releases),
        groups=groups(session, releases),
    )
