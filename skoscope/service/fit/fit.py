"""The main job: how well does this thesaurus fit these documents?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.resources import as_file, files
from os import PathLike
from typing import overload

from skoscope.errors import InputError, NotFoundError
from skoscope.model.arguments import require_at_least
from skoscope.model.fit import Fit
from skoscope.model.messages import with_options
from skoscope.model.thesaurus_ranking import ThesaurusRanking
from skoscope.model.wording import counted
from skoscope.service.corpora.corpora import CorpusAdded, add_corpus, undone_on_failure
from skoscope.service.fit.summary import measure_fit
from skoscope.service.fit.thesaurus_ranking import rank_thesauri
from skoscope.service.indexing.index import index
from skoscope.service.output_files import require_writable
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.load import Loaded, load


@overload
def fit(  # type: ignore[overload-overlap]  # a text is also a sequence of texts
    session: Session,
    thesaurus: Location,
    corpus: Location,
    *,
    language: str | None = ...,
    limit: int = ...,
    report: Location | None = ...,
    text_columns: str | Sequence[str] = ...,
    id_column: str | None = ...,
    subjects_column: str | None = ...,
    subjects: bool = ...,
    columns: Mapping[str, str] | None = ...,
    sheet: str | None = ...,
) -> Fit: ...


@overload
def fit(
    session: Session,
    thesaurus: Sequence[Location],
    corpus: Location,
    *,
    language: str | None = ...,
    limit: int = ...,
    report: Location | None = ...,
    text_columns: str | Sequence[str] = ...,
    id_column: str | None = ...,
    subjects_column: str | None = ...,
    subjects: bool = ...,
    columns: Mapping[str, str] | None = ...,
    sheet: str | None = ...,
) -> ThesaurusRanking: ...


def fit(
    session: Session,
    thesaurus: Location | Sequence[Location],
    corpus: Location,
    *,
    language: str | None = None,
    limit: int = 10,
    report: Location | None = None,
    text_columns: str | Sequence[str] = (),
    id_column: str | None = None,
    subjects_column: str | None = None,
    subjects: bool = True,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> Fit | ThesaurusRanking:
    """Index a corpus with a thesaurus, and say how well the two fit.

    Each is a file, or a name in the workspace. `limit` is the length of the ranked lists, and
    `report` the HTML file to write. A corpus file is read as by `add_corpus`. The set that is
    written replaces none of another thesaurus or a model; the result names it.

    A list of thesauri is ranked instead, as by `rank_thesauri`.
    """
    if not isinstance(thesaurus, str | PathLike):
        return rank_thesauri(
            session,
            thesaurus,
            corpus,
            language=language,
            limit=limit,
            report=report,
            text_columns=text_columns,
            id_column=id_column,
            subjects_column=subjects_column,
            columns=columns,
            sheet=sheet,
        )
    require_at_least(1, "limit", limit)
    if report is not None:
        require_writable(report, ".html", ".htm")
    is_loaded = _is_name(session, thesaurus, session.record.thesauri(), "thesaurus")
    is_added = _is_name(session, corpus, list(session.catalogue.corpora()), "corpus")
    name, corpus_name, warnings = str(thesaurus), str(corpus), list[str]()
    steps: list[Loaded | CorpusAdded] = []
    if not is_loaded:
        loaded = load(session, thesaurus, next_free_name=True)
        name, warnings = loaded.name, [*loaded.warnings]
        steps.append(loaded)
    if not session.revision(name).thesaurus.assignable.any():
        raise InputError(
            f'Every concept of "{name}" is a category, and categories are not assigned to '
            "documents. "
            + with_options("Load its descriptors too, or name fewer categories with {categories}.")
        )
    with undone_on_failure(session) as provisional:
        if not is_added:
            added = add_corpus(
                session,
                corpus,
                thesaurus=name,
                language=language,
                text_columns=text_columns,
                id_column=id_column,
                subjects_column=subjects_column,
                subjects=subjects,
                columns=columns,
                sheet=sheet,
                next_free_name=True,
            )
            corpus_name, warnings = added.name, [*warnings, *added.warnings]
            steps.append(added)
            provisional.append(added)
        indexed = index(
            session, corpus_name, language=language, thesaurus=name, next_free_name=True
        )
        if indexed.annotations <= 1:
            raise InputError(
                f'The labels of "{name}" were found {counted(indexed.annotations, "time")} in '
                f'"{corpus_name}", read in the language "{indexed.language}". That is too few to '
                "measure a fit. "
                + with_options("Check that the documents have text, or set {language}.")
            )
        session.progress("Measuring the fit", 0, None)
        revision = session.revision(name)
        measured = measure_fit(session, revision, indexed.name, limit, tuple(warnings), report)
    return with_readings(measured, steps)


def with_readings(measured: Fit, steps: Sequence[Loaded | CorpusAdded]) -> Fit:
    return replace(
        measured,
        readings=tuple(reading for step in steps for reading in step.readings),
        reading_summary=tuple(sentence for step in steps for sentence in step.summary),
    )


def demo(session: Session, *, report: Location | None = None) -> Fit:
    """The fit of the bundled example, which is model-written."""
    with as_file(files("skoscope") / "example") as folder:
        loaded = load(session, folder / "thesaurus.ttl", name="example", next_free_name=True)
        documents = folder / "documents.jsonl"
        added = add_corpus(session, documents, name="example-documents", thesaurus=loaded.name)
    return fit(session, loaded.name, added.name, report=report)


def _is_name(session: Session, argument: Location, names: list[str], kind: str) -> bool:
    if isinstance(argument, str) and argument in names:
        return True
    if not session.file(argument):
        raise NotFoundError(
            f'"{argument}" is neither a file nor a {kind} in the workspace. Check the path.'
        )
    return False
