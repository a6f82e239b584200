"""What a new release takes away, and which annotation sets lose by it."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.thesaurus import Thesaurus
from skoscope.model.wording import counted, listed
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


def loss_warnings(session: Session, before: Thesaurus, after: Revision, saved: bool) -> list[str]:
    """A concept is lost if nothing stands for it any more: not itself, and no one replacement."""
    uris = before.uris
    missing = uris.filter(pc.invert(pc.is_in(uris, after.thesaurus.uris)))
    lost = missing.filter(after.names.find_all(missing) < 0) if len(missing) else missing
    if not len(lost):
        return []
    labels = [f'"{label}"' for label in before.captions().take(pc.index_in(lost, uris))]
    warnings = [
        f"This release removes or deprecates {len(lost):,} of {counted(len(uris), 'concept')} "
        f"with no single replacement: {listed(labels, most=3)}."
    ]
    if saved and 2 * len(lost) > len(uris):
        warnings.append(
            f"If that was a mistake, take it back with: undo {after.entry.number} "
            f"--thesaurus {after.name}"
        )
    if uses := list(_uses(session, lost)):
        when = "now" if saved else "would"
        warnings.append(f"Figures {when} leave out the annotations with them: {listed(uses)}.")
    return warnings


def _uses(session: Session, uris: pa.Array) -> Iterator[str]:
    for corpus in session.catalogue.corpora().values():
        sets = session.catalogue.sets(corpus.name)
        files = {"manual": corpus.file} | {name: entry.file for name, entry in sets.items()}
        for name, file in files.items():
            count = sum(
                pc.sum(pc.is_in(pc.list_flatten(batch["subjects"]), uris), min_count=0).as_py()
                for batch in session.catalogue.batches(file, ["subjects"])
            )
            if count:
                yield f"{count:,} in {corpus.name}/{name}"
