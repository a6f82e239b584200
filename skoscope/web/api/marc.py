"""Uploaded MARC records, given back with an annotation set's subjects."""

from fastapi import Response

from skoscope.service.corpora.marc_export import MarcWritten, is_marcxml
from skoscope.web.inputs.parameters import Body, Finite, Limit, SetInPath, Text
from skoscope.web.inputs.uploads import Uploaded
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Editable

router = Router(prefix="/corpora/{corpus}/sets/{set}/marc", tags=["Exports"], dependencies=HEAVY)


class MarcOrder(Body):
    upload: Text
    top: Limit | None = None
    threshold: Finite | None = None
    source: Text | None = None
    tag: Text | None = None
    agency: Text | None = None
    language: Text | None = None
    thesaurus: Text | None = None


@router.post("", **FILE)
def export_marc(
    workspace: Editable, uploads: Uploaded, name: SetInPath, order: MarcOrder
) -> Response:
    """The uploaded records with the set's subjects as 6XX fields. `summary` has the warnings."""
    records, options = uploads.path(order.upload), order.model_dump(exclude={"upload"})
    return download(
        f"{records.stem} with subjects",
        "xml" if is_marcxml(records) else "mrc",
        lambda file: workspace.export_marc(name, records, file, **options),
    )


@router.post("/summary")
def marc_summary(
    workspace: Editable, uploads: Uploaded, name: SetInPath, order: MarcOrder
) -> MarcWritten:
    """How many subjects the uploaded records get, and what to know of them."""
    options = order.model_dump(exclude={"upload"})
    result = workspace.export_marc(name, uploads.path(order.upload), None, **options)
    return with_worded_warnings(result, workspace.path)
