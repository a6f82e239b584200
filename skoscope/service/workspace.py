"""The public Python API: each use case as a method of the workspace."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from skoscope.model.corrections import Decisions
from skoscope.model.results import Result, plots, tabular
from skoscope.model.settings import Neo4jSettings
from skoscope.service.lazy_imports import use_cases_of
from skoscope.service.output_files import write_tables
from skoscope.service.state.session import Location, Session

if TYPE_CHECKING:
    from skoscope.model.edits import Edit
    from skoscope.model.fit import Fit
    from skoscope.model.thesaurus_ranking import ThesaurusRanking
    from skoscope.service.admin.backup import backup
    from skoscope.service.admin.status import status
    from skoscope.service.admin.tokens import add_token, remove_token, tokens
    from skoscope.service.advice.advise import advise
    from skoscope.service.alignment.align import align
    from skoscope.service.alignment.annotations import translate_annotations
    from skoscope.service.alignment.imported_mappings import import_mappings
    from skoscope.service.alignment.proposals import accept_mappings, proposed_mapping
    from skoscope.service.checks.check import check
    from skoscope.service.checks.decisions import fixes, mark_intended, unmark_intended
    from skoscope.service.clusters.document_clusters import cluster_documents
    from skoscope.service.clusters.document_groups import groups
    from skoscope.service.clusters.stored_clusterings import clusterings, remove_clustering
    from skoscope.service.clusters.term_clusters import cluster_terms
    from skoscope.service.clusters.threshold_sweep import sweep_thresholds
    from skoscope.service.compare.classifications.compare import compare
    from skoscope.service.compare.releases.diff import diff
    from skoscope.service.corpora.annotation_sets import (
        add_annotations,
        annotation_sets,
        remove_annotations,
    )
    from skoscope.service.corpora.append import append_documents, remove_documents
    from skoscope.service.corpora.corpora import add_corpus, corpora, remove_corpus
    from skoscope.service.corpora.export import export_annotations, export_corpus
    from skoscope.service.corpora.marc_export import export_marc
    from skoscope.service.corpora.metadata_fields import describe_corpus
    from skoscope.service.corrections.decisions import (
        correct,
        correct_many,
        corrections,
        restore_corrections,
        undo_correction,
    )
    from skoscope.service.corrections.queue import correction_queue, document_to_correct
    from skoscope.service.edits.container_details import (
        collection,
        collections,
        memberships,
        schemes,
    )
    from skoscope.service.edits.edit import edit, start
    from skoscope.service.evaluation.by_concept import evaluate_branches, evaluate_concepts
    from skoscope.service.evaluation.by_document import alignment, evaluate_documents
    from skoscope.service.evaluation.consistency import evaluate_agreement
    from skoscope.service.evaluation.evaluate import evaluate, evaluate_groups
    from skoscope.service.evaluation.significance_test import evaluate_against
    from skoscope.service.fit.analyze import analysis, analyze
    from skoscope.service.fit.fit import demo
    from skoscope.service.fit.fit import fit as fit_thesaurus
    from skoscope.service.fit.statistics import stats, suitability
    from skoscope.service.fit.summary import fit_of
    from skoscope.service.fit.thesaurus_ranking import rank_thesauri
    from skoscope.service.history.history import history
    from skoscope.service.history.neo4j_sync.sync import sync
    from skoscope.service.history.release_notes import release_notes
    from skoscope.service.history.releases import public_revision, publication, release, releases
    from skoscope.service.history.undo import undo
    from skoscope.service.indexing.evidence import evidence
    from skoscope.service.indexing.fingerprints import document, fingerprints
    from skoscope.service.indexing.index import index
    from skoscope.service.indexing.models import models, remove_model
    from skoscope.service.indexing.suggest import suggest
    from skoscope.service.indexing.train import train
    from skoscope.service.lookup.completion import complete
    from skoscope.service.lookup.concept_details import show
    from skoscope.service.lookup.concept_paths import paths
    from skoscope.service.lookup.reconciliation import reconcile
    from skoscope.service.mappings.release_check import check_mappings
    from skoscope.service.mappings.settlement import settle_mappings
    from skoscope.service.mappings.stated import export_mappings, mapped_vocabularies, mappings
    from skoscope.service.placement.place import place
    from skoscope.service.preview.preview import preview
    from skoscope.service.proposals.decisions import (
        accept_proposals,
        change_proposal,
        reject_proposals,
        reopen_proposals,
        withdraw_proposals,
    )
    from skoscope.service.proposals.propose import comment_on_proposal, propose, propose_many
    from skoscope.service.proposals.queue import count_proposals, proposals
    from skoscope.service.proposals.review import proposal
    from skoscope.service.queries.cypher import cypher
    from skoscope.service.queries.sparql import export_sparql, sparql
    from skoscope.service.search.relevance import relevance
    from skoscope.service.search.search import rank, search
    from skoscope.service.sheets.apply import apply_sheet
    from skoscope.service.similarity.concepts import (
        least_common_subsumers,
        nearest,
        scorer,
        similarity,
    )
    from skoscope.service.similarity.matrices import matrix_tables, similarity_matrix
    from skoscope.service.similarity.pairs import concept_numbers, score_pairs, similarities
    from skoscope.service.similarity.sets import set_similarities, set_similarity
    from skoscope.service.thesauri.export import export, to_rdflib
    from skoscope.service.thesauri.load import Origin
    from skoscope.service.thesauri.load import load as load_thesaurus
    from skoscope.service.thesauri.remove import remove_thesaurus
    from skoscope.service.thesauri.rename import rename_thesaurus
    from skoscope.service.translation.translations import translation_progress, translations
else:
    globals().update(use_cases_of(__name__))

__all__ = ["Decisions", "Neo4jSettings", "Workspace", "fit", "load", "write_tables"]


class Workspace(Session):
    """A folder of thesauri, corpora and annotation sets."""

    # Thesauri
    load = load_thesaurus
    rename_thesaurus = rename_thesaurus
    remove_thesaurus = remove_thesaurus
    export = export
    to_rdflib = to_rdflib
    check = check
    fixes = fixes
    mark_intended = mark_intended
    unmark_intended = unmark_intended

    # Looking up concepts
    show = show
    complete = complete
    paths = paths
    reconcile = reconcile
    schemes = schemes
    collections = collections
    collection = collection
    memberships = memberships
    translations = translations
    translation_progress = translation_progress

    # Edits and history
    start = start
    edit = edit
    apply_sheet = apply_sheet
    preview = preview
    history = history
    undo = undo
    release = release
    releases = releases
    release_notes = release_notes
    public_revision = public_revision
    publication = publication
    sync = sync

    # Proposals
    propose = propose
    propose_many = propose_many
    proposals = proposals
    count_proposals = count_proposals
    proposal = proposal
    comment_on_proposal = comment_on_proposal
    change_proposal = change_proposal
    accept_proposals = accept_proposals
    reject_proposals = reject_proposals
    withdraw_proposals = withdraw_proposals
    reopen_proposals = reopen_proposals

    # Corpora and annotation sets
    add_corpus = add_corpus
    append_documents = append_documents
    remove_documents = remove_documents
    corpora = corpora
    describe_corpus = describe_corpus
    export_corpus = export_corpus
    remove_corpus = remove_corpus
    add_annotations = add_annotations
    annotation_sets = annotation_sets
    export_annotations = export_annotations
    export_marc = export_marc
    remove_annotations = remove_annotations

    # Indexing
    index = index
    suggest = suggest
    evidence = evidence
    document = document
    fingerprints = fingerprints
    train = train
    models = models
    remove_model = remove_model

    # Cataloguers' corrections
    correction_queue = correction_queue
    document_to_correct = document_to_correct
    correct = correct
    correct_many = correct_many
    corrections = corrections
    undo_correction = undo_correction
    restore_corrections = restore_corrections

    # Fit and advice
    fit = fit_thesaurus
    rank_thesauri = rank_thesauri
    demo = demo
    fit_of = fit_of
    analysis = analysis
    analyze = analyze
    stats = stats
    suitability = suitability
    advise = advise
    place = place

    # Evaluation
    evaluate = evaluate
    evaluate_groups = evaluate_groups
    evaluate_documents = evaluate_documents
    alignment = alignment
    evaluate_concepts = evaluate_concepts
    evaluate_branches = evaluate_branches
    evaluate_against = evaluate_against
    evaluate_agreement = evaluate_agreement

    # Similarity
    similarity = similarity
    scorer = scorer
    nearest = nearest
    least_common_subsumers = least_common_subsumers
    concept_numbers = concept_numbers
    similarities = similarities
    score_pairs = score_pairs
    similarity_matrix = similarity_matrix
    matrix_tables = matrix_tables
    set_similarity = set_similarity
    set_similarities = set_similarities

    # Comparisons and clusters
    compare = compare
    diff = diff
    cluster_terms = cluster_terms
    sweep_thresholds = sweep_thresholds
    clusterings = clusterings
    remove_clustering = remove_clustering
    groups = groups
    cluster_documents = cluster_documents

    # Mappings
    align = align
    proposed_mapping = proposed_mapping
    accept_mappings = accept_mappings
    mappings = mappings
    mapped_vocabularies = mapped_vocabularies
    import_mappings = import_mappings
    export_mappings = export_mappings
    check_mappings = check_mappings
    settle_mappings = settle_mappings
    translate_annotations = translate_annotations

    # Search and queries
    search = search
    rank = rank
    relevance = relevance
    cypher = cypher
    sparql = sparql
    export_sparql = export_sparql

    # Administration
    status = status
    backup = backup
    add_token = add_token
    tokens = tokens
    remove_token = remove_token

    @staticmethod
    def read_edits(file: Location) -> list[Edit]:
        """The edits in a JSON or JSON Lines file."""
        from skoscope.service.edits.edit import read_edits

        return tabular(read_edits)(file)


@plots.register(Result)
def _plots(result: object) -> dict[str, str]:
    """`model/` cannot import the charts, and only a notebook needs them."""
    from skoscope.charts.plots import plots_of

    return plots_of(result)


def load(*files: Origin) -> Workspace:
    """A temporary workspace that holds this thesaurus."""
    workspace = Workspace()
    workspace.load(*files)
    return workspace


@overload
def fit(thesaurus: Location, corpus: Location, **options: Any) -> Fit: ...


@overload
def fit(thesaurus: Sequence[Location], corpus: Location, **options: Any) -> ThesaurusRanking: ...


def fit(
    thesaurus: Location | Sequence[Location], corpus: Location, **options: Any
) -> Fit | ThesaurusRanking:
    """How well the thesaurus in one file fits the documents in another, or which of several best.

    See `Workspace.fit`.
    """
    with Workspace() as workspace:
        return workspace.fit(thesaurus, corpus, **options)
