"""The kinds of job. Each takes the arguments of one use case, with upload ids for its files."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Annotated, Any, ClassVar, get_args, get_origin, get_type_hints

from pydantic import Field, create_model

from skoscope.model.advice import Kind
from skoscope.model.fit import Fit
from skoscope.service.clusters.term_occurrences import MIN_DOCUMENTS
from skoscope.service.likeness import Embeddings
from skoscope.service.thesauri.merge.conflicts import Side
from skoscope.service.workspace import Workspace
from skoscope.web.inputs.embeddings import EmbeddingsFlag
from skoscope.web.inputs.parameters import Body, Limit, Seed, Text, Texts
from skoscope.web.settings import MAX_UPLOADS

Uploads = Annotated[list[Text], Field(min_length=1, max_length=MAX_UPLOADS)]
Roles = Annotated[dict[Text, Text], Field(max_length=2_000, fail_fast=True)]
Sides = Annotated[dict[Text, Side], Field(max_length=100_000, fail_fast=True)]

_BOUNDED: dict[object, object] = {
    str: Text,
    str | None: Text | None,
    str | Sequence[str]: Texts,
    Mapping[str, str] | None: Roles | None,
    Mapping[str, Side] | None: Sides | None,
    Embeddings: EmbeddingsFlag,
    int: Limit,
    int | None: Limit | None,
    float: Annotated[float, Field(ge=0, le=1)],
}
"""What a request may give for each of Python's types, unless the job says otherwise."""


class Files(Body):
    uploads: Uploads
    name: Text | None = None
    """By default the first file's, with a number after it if that is taken."""


class ThesaurusFiles(Files):
    columns: Roles | None = None
    sheet: Text | None = None


class Order(Body):
    kind: ClassVar[str]
    use_case: ClassVar[str]
    """The workspace's method."""
    summary: ClassVar[str]
    result: ClassVar[Any]
    changes: ClassVar[Callable[[Any], bool]]
    """Whether it takes an editor."""

    def files(self) -> dict[str, list[str]]:
        """The upload ids, by the argument that they stand for."""
        own = {name: value for name, value in self if name == "uploads"}
        return own | {name: value.uploads for name, value in self if isinstance(value, Files)}


def _order(
    kind: str,
    use_case: str,
    summary: str,
    /,
    *,
    changes: Callable[[Any], bool] = lambda _: True,
    doc: str | None = None,
    result: object = None,
    **types: Any,
) -> type[Order]:
    """`types` gives an argument other bounds than its type's. None keeps it from requests."""
    method = getattr(Workspace, use_case)
    fields: dict[str, Any] = {}
    for name, hint, default in _arguments(method):
        if given := types.pop(name, _BOUNDED.get(hint, None if _names_a_file(hint) else hint)):
            fields[name] = given if isinstance(given, tuple) else (given, default)
    if types:
        raise TypeError(f"{use_case} has no argument {min(types)}.")
    name = f"{kind.title().replace('-', '')}Order"
    order = create_model(name, __base__=Order, __module__=__name__, __doc__=doc, **fields)
    order.kind, order.use_case, order.summary, order.changes = kind, use_case, summary, changes
    order.result = result or method.__annotations__["return"]
    return order


def _arguments(method: Callable[..., Any]) -> Iterator[tuple[str, Any, Any]]:
    """The name, type and default of each. `*files` are uploads, and `**options` are spelt out."""
    hints = method.__annotations__
    for name, argument in list(inspect.signature(method).parameters.items())[1:]:
        if argument.kind is argument.VAR_POSITIONAL:
            yield "uploads", Uploads, ...
        elif argument.kind is argument.VAR_KEYWORD:
            for key, hint in get_type_hints(get_args(hints[name])[0]).items():
                yield key, hint, () if _BOUNDED.get(hint) is Texts else None
        else:
            yield name, hints[name], ... if argument.default is argument.empty else argument.default


def _names_a_file(hint: Any) -> bool:
    """No request may name a file of the server."""
    kinds = (get_origin(each) or each for each in (hint, *get_args(hint)))
    return any(inspect.isclass(kind) and issubclass(kind, PathLike) for kind in kinds)


_TERMS: dict[str, Any] = {
    "source": Annotated[Text, Field(description="CORPUS for words, or CORPUS/SET for concepts.")],
    "min_documents": (Annotated[int, Field(ge=1, le=10**9)], MIN_DOCUMENTS),
}

ORDERS = (
    _order("load", "load", "Load a thesaurus, or a new release of one"),
    _order(
        "corpus",
        "add_corpus",
        "Add a corpus",
        doc="The thesaurus may be uploads, which are loaded first. A dry run stores neither.",
        thesaurus=Text | ThesaurusFiles | None,
    ),
    _order("append", "append_documents", "Add documents to a corpus, or replace some"),
    _order(
        "remove-documents",
        "remove_documents",
        "Remove documents from a corpus",
        ids=Annotated[list[Text], Field(min_length=1, max_length=100_000, fail_fast=True)],
    ),
    _order(
        "annotations",
        "add_annotations",
        "Add an annotation set",
        name=Annotated[Text, Field(description="CORPUS/SET")],
    ),
    _order("index", "index", "Index a corpus", thesaurus=Text | Texts | None, scheduler=None),
    _order("train", "train", "Train a model", corpus=Text | Texts),
    _order(
        "fit",
        "fit",
        "Measure how well a thesaurus fits a corpus",
        doc="The thesaurus and the corpus are each a name in the workspace, or uploads.",
        result=Fit,
        thesaurus=Text | ThesaurusFiles,
        corpus=Text | Files,
    ),
    _order(
        "advise",
        "advise",
        "Propose edits",
        changes=lambda order: order.apply or order.propose,
        kinds=Annotated[tuple[Kind, ...], Field(max_length=len(Kind))],
    ),
    _order(
        "align",
        "align",
        "Propose mappings from one thesaurus to another",
        changes=lambda order: order.propose,
        author=None,
        first=Text,
        second=Text,
    ),
    _order("demo", "demo", "Load and fit the bundled example"),
    _order(
        "cluster-terms",
        "cluster_terms",
        "Cluster terms",
        changes=lambda order: order.name is not None,
        **_TERMS,
    ),
    _order(
        "sweep",
        "sweep_thresholds",
        "Cluster terms at a series of thresholds",
        changes=lambda _: False,
        step=Annotated[float, Field(ge=1e-6, le=1)],
        **_TERMS,
    ),
    _order(
        "cluster-documents",
        "cluster_documents",
        "Cluster documents",
        changes=lambda _: False,
        seed=Seed,
    ),
)
