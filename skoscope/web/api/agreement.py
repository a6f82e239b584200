"""The agreement among the indexers of a corpus."""

from typing import Annotated

from fastapi import Query

from skoscope.model.consistency import Consistency
from skoscope.model.measure_options import DEFAULTS
from skoscope.web.inputs.parameters import Finite, Limit, Text
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(tags=["Evaluation"], dependencies=HEAVY)

Indexers = Annotated[
    tuple[Text, ...], Query(max_length=50, description="A set of the corpus. By default all.")
]


@router.get("/corpora/{corpus}/agreement")
def evaluate_agreement(
    workspace: Seen,
    corpus: str,
    indexer: Indexers = (),
    measure: Text = DEFAULTS["measure"],
    ic: Text = DEFAULTS["ic"],
    variant: Text = "best-match",
    top: Limit | None = None,
    threshold: Finite | None = None,
    thesaurus: Text | None = None,
) -> Consistency:
    """The consistency of each two indexers, and each one's mean. `top` cuts the machines' sets."""
    result = workspace.evaluate_agreement(
        corpus,
        indexer,
        measure=measure,
        ic=ic,
        variant=variant,
        top=top,
        threshold=threshold,
        thesaurus=thesaurus,
    )
    return with_worded_warnings(result, workspace.path)
