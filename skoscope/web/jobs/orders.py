"""What a job is asked to do: the arguments of one use case, with upload ids for its files."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from skoscope.model.advice import Kind
from skoscope.service.clusters.term_occurrences import MIN_DOCUMENTS
from skoscope.web.inputs.parameters import Body, Limit, Seed, Text, Texts
from skoscope.web.settings import MAX_UPLOADS

Share = Annotated[float, Field(ge=0, le=1)]


class Files(Body):
    uploads: Annotated[list[Text], Field(min_length=1, max_length=MAX_UPLOADS)]


class Order(Body):
    kind: ClassVar[str]
    use_case: ClassVar[str]
    """The workspace's method."""

    def files(self) -> dict[str, list[str]]:
        """The upload ids, by the argument that they stand for."""
        own = {"uploads": self.uploads} if isinstance(self, Files) else {}
        return own | {name: value.uploads for name, value in self if isinstance(value, Files)}

    def changes(self) -> bool:
        """Whether it takes an editor."""
        return True


class LoadOrder(Order, Files):
    kind = use_case = "load"
    name: Text | None = None
    categories: Texts = ()
    scheme: Text | None = None
    groups: bool | None = None
    notation_order: Text | None = None
    prefer: Literal["local", "release"] | None = None
    replace: bool = False
    next_free_name: bool = False
    overwrite_graph: bool = False


class CorpusReading(Order):
    language: Text | None = None
    text_columns: Texts = ()
    id_column: Text | None = None
    subjects_column: Text | None = None
    subjects: bool = True


class CorpusOrder(CorpusReading, Files):
    kind, use_case = "corpus", "add_corpus"
    name: Text | None = None
    thesaurus: Text | None = None
    next_free_name: bool = False


class AnnotationsOrder(Order, Files):
    kind, use_case = "annotations", "add_annotations"
    name: Annotated[Text, Field(description="CORPUS/SET")]
    replace: bool = False
    thesaurus: Text | None = None


class FitOrder(CorpusReading):
    """The thesaurus and the corpus are each a name in the workspace, or uploads."""

    kind = use_case = "fit"
    thesaurus: Text | Files
    corpus: Text | Files
    limit: Limit = 10


class DemoOrder(Order):
    kind = use_case = "demo"


class OnCorpus(Order):
    corpus: Text
    language: Text | None = None


class IndexOrder(OnCorpus):
    kind = use_case = "index"
    name: Text | None = None
    next_free_name: bool = False
    model: Text | None = None
    thesaurus: Text | Texts | None = None
    disambiguate: bool = True
    limit: Limit | None = None
    threshold: Share = 0.0


class TrainOrder(OnCorpus):
    kind = use_case = "train"
    name: Text
    thesaurus: Text | None = None
    replace: bool = False


class AdviseOrder(OnCorpus):
    kind = use_case = "advise"
    thesaurus: Text | None = None
    limit: Limit | None = None
    kinds: Annotated[tuple[Kind, ...], Field(max_length=len(Kind))] = ()
    apply: bool = False

    def changes(self) -> bool:
        return self.apply


class OnTerms(Order):
    source: Annotated[Text, Field(description="CORPUS for words, or CORPUS/SET for concepts.")]
    method: Text = "single-link"
    measure: Text = "tanimoto"
    min_documents: Annotated[int, Field(ge=1, le=10**9)] = MIN_DOCUMENTS
    where: Texts = ()
    language: Text | None = None
    thesaurus: Text | None = None
    paired_with: Text | None = None
    paired_language: Text | None = None


class ClusterTermsOrder(OnTerms):
    kind, use_case = "cluster-terms", "cluster_terms"
    threshold: Share = 0.5
    name: Text | None = None
    replace: bool = False
    limit: Limit = 10

    def changes(self) -> bool:
        return self.name is not None


class SweepOrder(OnTerms):
    kind, use_case = "sweep", "sweep_thresholds"
    start: Share = 0.35
    stop: Share = 1.0
    step: Annotated[float, Field(ge=1e-6, le=1)] = 0.05

    def changes(self) -> bool:
        return False


class ClusterDocumentsOrder(Order):
    kind, use_case = "cluster-documents", "cluster_documents"
    annotation_set: Text
    clusters: Limit = 20
    seed: Seed = 0
    where: Texts = ()
    concepts: Limit = 10
    thesaurus: Text | None = None

    def changes(self) -> bool:
        return False
