"""Other publishers' concepts, which a file types and labels only because it maps to them."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, among, apart_from, strings, union
from skoscope.loaders.skos.schemes import in_any_scheme
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS


def namespaces(uris: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(uris, "[^/#:]*$", "", max_replacements=1)


def loose_targets(lookup: Lookup, concepts: pa.Array, broader: pa.Table) -> pa.Array:
    """The concepts that are mapped to, and are in no scheme and no hierarchy."""
    mapped = lookup.links(*lookup.family(*(SKOS + relation for relation in MAPPINGS)))["object"]
    targets = among(concepts, mapped.unique()) if len(mapped) else strings([])
    return apart_from(targets, _placed(lookup, broader)) if len(targets) else targets


def foreign_concepts(lookup: Lookup, concepts: pa.Array, broader: pa.Table) -> pa.Array:
    """Those of a namespace in which none is placed and most are mapped to.

    Where nothing at all is placed, the file does not say whose it is, and none is foreign.
    """
    if not len(targets := loose_targets(lookup, concepts, broader)):
        return targets
    own = set(namespaces(among(concepts, _placed(lookup, broader))).unique().to_pylist())
    spaces = namespaces(concepts)
    sizes, mapped = Counter(spaces.to_pylist()), Counter(namespaces(targets).to_pylist())
    foreign = [
        name for name, n in mapped.items() if own and name not in own and 2 * n > sizes[name]
    ]
    return concepts.filter(pc.is_in(spaces, strings(foreign)))


def _placed(lookup: Lookup, broader: pa.Table) -> pa.Array:
    return union(in_any_scheme(lookup), broader["subject"], broader["object"])
