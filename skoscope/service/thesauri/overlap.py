"""Whether a file has enough of a thesaurus's concepts to be its next release."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import UnrelatedError
from skoscope.loaders.formats.builder import MINTED
from skoscope.loaders.formats.table_facts import uri_aliases
from skoscope.loaders.lookup import Lookup, among, apart_from, strings, union
from skoscope.loaders.rdf.terms import RELATIVE_BASE
from skoscope.loaders.skos.labels import label_literals
from skoscope.loaders.skos.outline import outline_of
from skoscope.loaders.skos.settings import Settings
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import LabelKind
from skoscope.model.wording import counted

_LEAST_SHARE = 1 / 4


def require_overlap(
    given: Statements, uris: pa.Array, release: Statements, origin: str, name: str
) -> None:
    """`uris` are the thesaurus's concepts. Those that its `release` lacks were created here.

    A URI that was made from an id or a relative IRI may be the same by chance, as two tables both
    count from 1. Such a concept is shared only if it also keeps a label.
    """
    held, file = Lookup(release), Lookup(given)
    uris = among(uris, held.subjects)
    same = among(uris, file.subjects)
    made = same.filter(pc.or_(pc.starts_with(same, MINTED), pc.starts_with(same, RELATIVE_BASE)))
    if len(made):
        alike = _labels(held).join(_labels(file), ["subject", "text"], join_type="left semi")
        same = apart_from(same, apart_from(made, alike["subject"].unique()))
    aliases = uri_aliases(apart_from(uris, same).to_pylist())
    renamed = among(strings(aliases), file.subjects)
    if (shared := len(union(same, renamed))) < _LEAST_SHARE * len(uris):
        outline_of(file, Settings(), origin)  # if it has no concept at all, that is the fault
        raise UnrelatedError(
            f"{origin} has {f'only {shared:,}' if shared else 'none'} of the "
            f'{counted(len(uris), "concept")} of "{name}", so it was not loaded as a new release. '
            "If it is another thesaurus, load it under another --name. "
            f'To put it in the place of "{name}", use --replace.'
        )


def _labels(lookup: Lookup) -> pa.Table:
    labels = pa.concat_tables(label_literals(lookup, kind) for kind in LabelKind)
    texts = pc.utf8_lower(pc.utf8_trim_whitespace(labels["object"]))
    return pa.table({"subject": labels["subject"], "text": texts})
