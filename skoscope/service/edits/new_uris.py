"""URIs for new concepts: in the pattern of the others, and never one that was used before."""

import re
import uuid
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError
from skoscope.model.texts import folded, tidy
from skoscope.service.edits.draft import Draft
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:(?:[^\x00-\x20\x7f-\x9f<>\"{}|^`\\%]|%[0-9A-Fa-f]{2})+")
_NUMBERED = r"^(?P<stem>\D*)(?P<number>\d{1,18})(?P<check>-[\dX])?$"
_SAMPLE = 200


def valid_uri(uri: str) -> str:
    if not _ABSOLUTE.fullmatch(uri) or uri.count("#") > 1:
        raise InputError(f'"{uri}" is not a URI. Give a whole one, such as https://example.org/a.')
    return uri


def new_uri(draft: Draft, label: str, wanted: str | None) -> str:
    if wanted is None:
        candidates = (uri for uri in _candidates(draft, label) if uri not in draft.edited)
        return next(uri for uri in candidates if not draft.about(uri) and not _was_used(draft, uri))
    uri = valid_uri(draft.revision.names.uri(wanted))
    if any(statement[0] == uri for statement in draft.about(uri)) or _was_used(draft, uri):
        raise ConflictError(f"<{uri}> is or was in use, and a URI is never reused. Choose another.")
    return uri


def container_uri(draft: Draft, label: str, wanted: str | None, others: list[str]) -> str:
    """For a collection or a scheme: its label, beside the others or else beside the concepts."""
    if wanted is not None:
        return new_uri(draft, label, wanted)
    spaces = Counter(namespace_of(uri) for uri in others if not uri.startswith("_:"))
    namespace = max(spaces, key=spaces.__getitem__, default=_pattern(draft.revision).namespace)
    uris = (f"{namespace}{slug(label)}{f'-{n}' * (n > 1)}" for n in count(1))
    return next(uri for uri in uris if not draft.about(uri) and not _was_used(draft, uri))


def slug(text: str) -> str:
    """
    >>> slug("Café au lait!")
    'cafe-au-lait'
    """
    words = pc.replace_substring_regex(folded(pa.array([text])), r"[^\pL\pN\pM]+", " ")
    return tidy(words[0].as_py()).replace(" ", "-")[:80] or "concept"


def namespace_of(uri: str) -> str:
    """
    >>> namespace_of("http://example.org/a/b"), namespace_of("http://example.org/a/b/")
    ('http://example.org/a/', 'http://example.org/a/')
    """
    return re.sub("[^/#:]*/?$", "", uri, count=1)


def _was_used(draft: Draft, uri: str) -> bool:
    """What is no longer there was removed by some revision, which cannot be the first."""
    record, name = draft.session.record, draft.revision.name
    entries = [record.numbered(name, n) for n in record.mentioning(name, [uri]) if n > 1]
    removals = (record.change(entry).removed["subject"] for entry in entries if entry)
    return (
        uri in draft.gone
        or uri in draft.erased
        or any(pc.index(subjects, uri).as_py() >= 0 for subjects in removals)
    )


def _candidates(draft: Draft, label: str) -> Iterator[str]:
    namespace, ending, sample, last = _pattern(draft.revision)

    def mostly(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, name)) for name in sample) > len(sample)

    if last and mostly(_NUMBERED):
        stem, number, check = last
        numbers = count(int(number) + 1 + len(draft.created))
        names = (f"{stem}{n:0{len(number)}}{check and '-0'}" for n in numbers)
    elif mostly(r"\d"):
        hashes = (str(uuid.uuid5(uuid.NAMESPACE_URL, f"{namespace}{label}{n}")) for n in count())
        stem = Counter(re.sub("[^_]*$", "", name) for name in sample).most_common(1)[0][0]
        names = hashes if mostly(r"^\w{8}(-\w{4}){3}-\w{12}$") else (stem + h[:8] for h in hashes)
    else:
        name = slug(label)
        if mostly("^[A-Z][^_-]*$"):
            name = name.title().replace("-", "")
        elif sum("_" in other for other in sample) > sum("-" in other for other in sample):
            name = name.replace("-", "_")
        names = (f"{name}{n if n > 1 else ''}" for n in count(1))
    return (namespace + name + ending for name in names)


class _Pattern(NamedTuple):
    namespace: str
    ending: str
    """What follows the name in most URIs: a slash, a fragment such as #concept, or nothing."""
    sample: list[str]
    """Some of the names between the two."""
    last: tuple[str, str, str] | None
    """The parts of the highest numbered name."""


def _ending(uris: list[str]) -> str:
    endings = Counter(found[0] for uri in uris if (found := re.search("/?#[^/#]*$|/$", uri)))
    usual = (end for end, n in endings.items() if 2 * n > len(uris) and (n > 1 or end == "/"))
    return next(usual, "")


@derived
def _pattern(revision: Revision) -> _Pattern:
    thesaurus = revision.thesaurus
    usual = thesaurus.uris.filter(thesaurus.assignable)
    uris = [uri for uri in usual[:: len(usual) // _SAMPLE + 1].to_pylist() if uri[:2] != "_:"]
    ending = _ending(uris)
    uris = [uri.removesuffix(ending) for uri in uris]
    spaces = Counter(map(namespace_of, uris))
    namespace = max(spaces, key=spaces.__getitem__, default="urn:concept:")
    sample = [uri.removeprefix(namespace) for uri in uris if uri.startswith(namespace)]
    stems = Counter(found["stem"] for name in sample if (found := re.match(_NUMBERED, name)))
    if not stems:
        return _Pattern(namespace, ending, sample, None)
    everyone = pa.chunked_array([thesaurus.uris, *thesaurus.deprecated["uri"].chunks])
    names = everyone.filter(pc.starts_with(everyone, namespace))
    if ending:
        names = pc.replace_substring_regex(names, re.escape(ending) + "$", "")
    parts = pc.extract_regex(pc.utf8_slice_codeunits(names, len(namespace)), _NUMBERED)
    parts = parts.filter(pc.equal(pc.struct_field(parts, "stem"), stems.most_common(1)[0][0]))
    if not len(parts):
        return _Pattern(namespace, ending, sample, None)
    numbers = pc.struct_field(parts, "number").cast(pa.int64())
    last = parts[pc.index(numbers, pc.max(numbers)).as_py()].as_py()
    return _Pattern(namespace, ending, sample, (last["stem"], last["number"], last["check"]))
