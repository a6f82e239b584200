"""What the indexer has been told about a concept."""

from skoscope.model.thesaurus import rows_of
from skoscope.service.names import Name
from skoscope.service.revision import Revision
from skoscope.service.thesauri.concepts import Text


def rules_of(revision: Revision, concept: Name) -> list[Text]:
    """Each is a block, a hint or an exclusion."""
    rows = rows_of(revision.thesaurus.rules, revision.names.find(concept)).to_pylist()
    return [Text(row["kind"], row["text"], row["language"]) for row in rows]
