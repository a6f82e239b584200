"""Corpora, their documents and annotation sets, and what was made from them."""

import zlib
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query

from skoscope.service.clusters.stored_clusterings import ClusteringInfo
from skoscope.service.corpora.annotation_sets import AnnotationSetInfo
from skoscope.service.corpora.annotations import find_set
from skoscope.service.corpora.corpora import CorpusInfo, find_corpus
from skoscope.service.corpora.metadata_fields import CorpusDetails
from skoscope.service.corpora.set_origins import SetOrigin, set_origins
from skoscope.service.corpora.sets_of_a_thesaurus import own_sets
from skoscope.service.indexing.fingerprints import AnnotatedDocument
from skoscope.service.indexing.models import ModelInfo
from skoscope.web.inputs.labels import Relabelling
from skoscope.web.inputs.parameters import Limit, SetInPath, SetName, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Editable, Seen

router = Router(tags=["Corpora"])


async def _weighting(
    thesaurus: Text | None = None, tf: Text = "raw", idf: Text = "plain", scaling: Text = "none"
) -> dict[str, Any]:
    return {"thesaurus": thesaurus, "tf": tf, "idf": idf, "scaling": scaling}


Weighted = Annotated[dict[str, Any], Depends(_weighting)]


@dataclass(frozen=True)
class Fingerprint:
    document_id: str
    weights: dict[str, float]
    """By the concepts' URIs."""


@dataclass(frozen=True)
class ListedCorpus(CorpusInfo):
    thesauri: tuple[str, ...]
    """Those that its sets were made for. Manual subjects do not count."""
    version: str
    """It changes with the documents, and with each set but that of the corrections."""


@router.get("/corpora")
def corpora(workspace: Seen, window: Paging) -> Page[ListedCorpus]:
    """The corpora, each with the names of its annotation sets."""
    files = {name: entry.file for name, entry in workspace.catalogue.corpora().items()}

    def listed(info: CorpusInfo) -> ListedCorpus:
        sets = workspace.catalogue.sets(info.name).values()
        thesauri = sorted({name for each in sets for name in each.origin.thesauri})
        state = repr([files.get(info.name), *(s.file for s in sets if not s.origin.corrected)])
        version = f"{zlib.crc32(state.encode()):x}"
        return ListedCorpus(**vars(info), thesauri=tuple(thesauri), version=version)

    return window.of([*map(listed, workspace.corpora())])


@router.get("/corpora/{corpus}", dependencies=HEAVY)
def corpus(workspace: Seen, corpus: str, values: Limit = 20) -> CorpusDetails:
    """A corpus with its metadata fields and their commonest values."""
    return workspace.describe_corpus(corpus, values=values)


@router.delete("/corpora/{corpus}")
def remove_corpus(workspace: Editable, corpus: str) -> None:
    """Remove a corpus and all its annotation sets."""
    workspace.remove_corpus(corpus)


@router.get("/corpora/{corpus}/sets")
def annotation_sets(workspace: Seen, corpus: str, window: Paging) -> Page[AnnotationSetInfo]:
    """A corpus's annotation sets, and whether they are out of date."""
    return window.of(workspace.annotation_sets(corpus))


@router.delete("/corpora/{corpus}/sets/{set}")
def remove_annotations(workspace: Editable, name: SetInPath) -> None:
    """Remove an annotation set."""
    workspace.remove_annotations(name)


@router.get("/corpora/{corpus}/document", dependencies=HEAVY)
def document(
    workspace: Seen,
    corpus: str,
    document_id: Annotated[Text, Query(alias="id")],
    weighting: Weighted,
    relabel: Relabelling,
    annotation_set: SetName = None,
) -> AnnotatedDocument:
    """A document with one set's annotations, their spans and their weights."""
    found = workspace.document(corpus, document_id, annotation_set=annotation_set, **weighting)
    return relabel(
        found, weighting["thesaurus"] or find_set(workspace, found.annotation_set).thesaurus
    )


@router.get("/corpora/{corpus}/sets/{set}/fingerprints", dependencies=HEAVY)
def fingerprints(
    workspace: Seen, name: SetInPath, weighting: Weighted, window: Paging
) -> Page[Fingerprint]:
    """Each document's concept weights."""
    found = workspace.fingerprints(name, **weighting)
    matrix, page = found.matrix, window.of(range(len(found.document_ids)))

    def fingerprint(row: int) -> Fingerprint:
        part = slice(*matrix.indptr[row : row + 2])
        uris = [found.uris[concept] for concept in matrix.indices[part]]
        weights = dict(zip(uris, matrix.data[part].tolist(), strict=True))
        return Fingerprint(found.document_ids[row], weights)

    return Page([fingerprint(row) for row in page.items], page.offset, page.total)


@router.get("/models")
def models(workspace: Seen, window: Paging) -> Page[ModelInfo]:
    """The trained models."""
    return window.of(workspace.models())


@router.delete("/models/{model}")
def remove_model(workspace: Editable, model: str) -> None:
    """Remove a model. The annotation sets that it made stay."""
    workspace.remove_model(model)


@router.get("/clusterings")
def clusterings(workspace: Seen, window: Paging) -> Page[ClusteringInfo]:
    """The stored clusterings of terms."""
    return window.of(workspace.clusterings())


@router.delete("/clusterings/{clustering}")
def remove_clustering(workspace: Editable, clustering: str) -> None:
    """Remove a stored clustering."""
    workspace.remove_clustering(clustering)


@router.get("/corpora/{corpus}/origins")
def origins(
    workspace: Seen, corpus: str, window: Paging, thesaurus: Text | None = None
) -> Page[SetOrigin]:
    """How each annotation set was made. Its `recipe`, sent to /jobs/index, refreshes it.

    `thesaurus` leaves out the sets of other thesauri.
    """
    found = set_origins(workspace, corpus)
    if thesaurus:
        own = own_sets(workspace, workspace.revision(thesaurus), find_corpus(workspace, corpus))
        found = [each for each in found if each.name in {one.name for one in own}]
    return window.of(found)
