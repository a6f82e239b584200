"""Proposing mappings between two thesauri."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.mappings import read_mappings
from skoscope.model.alignment import MIN_SCORE, ThesaurusAlignment
from skoscope.model.mappings import ConceptMapping, ReferenceScores
from skoscope.model.messages import with_options
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.wording import counted
from skoscope.service.alignment.matching import align_revisions
from skoscope.service.alignment.proposals import is_stored, propose_mappings
from skoscope.service.likeness import Embeddings, encoder_for
from skoscope.service.mappings.files import mapping_format, mappings_in, write_mappings
from skoscope.service.mappings.rejections import verdicts
from skoscope.service.output_files import require_apart
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.file_or_name import revision_named


def align(
    session: Session,
    first: Location,
    second: Location,
    *,
    min_score: float = MIN_SCORE,
    language: str | None = None,
    embeddings: Embeddings = False,
    reference: Location | None = None,
    out: Location | None = None,
    propose: bool = False,
    author: str | None = None,
) -> ThesaurusAlignment:
    """Find mappings from the first thesaurus to the second. Neither is changed.

    Each is a file, `NAME` or `NAME@REVISION`. Labels are shown in `language`, and compared in all.
    `out` is a file to write, as for `export_mappings`. `propose` queues the mappings for review.
    A `reference` file scores the matcher, which then ignores what the two have to each other and
    what reviewers have rejected.
    """
    if not 0 <= min_score <= 1:
        raise InputError(with_options("Give {min_score} a number from 0 to 1."))
    if propose and reference is not None:
        raise InputError(with_options("Score with {reference}, or use {propose}, but not both."))
    if out is not None:
        mapping_format(out)
        require_apart(out, reference, *map(session.file, (first, second)))
    encoder = encoder_for(session, embeddings)
    warnings: list[str] = []
    one, other = (revision_named(session, each, warnings.append) for each in (first, second))
    if propose and not is_stored(session, one):
        raise InputError(
            f"Mappings are proposed for the first thesaurus, and {Path(first).name} is not in the "
            "workspace. Load it, and give its name first."
        )
    expected = None if reference is None else _expected(reference, one, other, warnings)
    known = verdicts(session, one.name, other.name)
    rejected = known.rejected if expected is None else ()
    found = align_revisions(
        session,
        one,
        other,
        min_score=min_score,
        language=language,
        encoder=encoder,
        rejected={(a, r, b) for p in rejected for a, b in permutations(p, 2) for r in MAPPINGS},
        afresh=expected is not None,
    )
    mappings = [ConceptMapping(m.first, m.second, m.relation, m.score) for m in found.mappings]
    if out is not None:
        write_mappings(out, mappings, one, other)
    queued = (
        propose_mappings(session, one, other, found.mappings, known, author) if propose else None
    )
    return replace(
        found,
        warnings=warnings + found.warnings,
        reference=None if expected is None else ReferenceScores.of(mappings, expected),
        queued=queued,
    )


def _expected(
    file: Location, first: Revision, second: Revision, warnings: list[str]
) -> list[ConceptMapping]:
    """A mapping of a concept that neither has is one that no matcher can find, but it counts."""
    whole, known = read_mappings(Path(file)), mappings_in(file, first, second)
    exact, within = (
        len({each.pair for each in read.mappings if each.relation == "exactMatch"})
        for read in (whole, known)
    )
    if not within:
        raise InputError(f"{Path(file).name} has no exact match of the two. Name another file.")
    warnings += whole.warnings
    if exact > within:
        warnings.append(
            f"{Path(file).name} has {counted(exact - within, 'exact match', 'exact matches')} "
            "of concepts that the two thesauri do not have. These count as missed."
        )
        return whole.mappings
    return known.mappings
