"""The namespaces whose URIs the service answers for at their own path."""

from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from skoscope.errors import InputError

OWN_FOLDERS = frozenset(
    {"", "api", "static", "health", "ready", "metrics", ".well-known"}
    | {"v1", "rest", "reconcile", "sparql", "data"}
)
"""The first steps of the service's own paths, which no base can claim."""


class Bases:
    """Only a base's path is compared with a request's, so it works under any host name."""

    def __init__(self, bases: Iterable[str]) -> None:
        self._places = [_place(base) for base in bases]

    def sites_at(self, path: str) -> list[str]:
        """The scheme and host of each base that a decoded path lies under."""
        if _folder(path) in OWN_FOLDERS:
            return []
        return [site for site, start in self._places if f"{path}/".startswith(start)]

    def path_of(self, uri: str) -> str | None:
        """The path at which this URI alone is answered, if there is one."""
        for site, _ in self._places:
            path = uri.removeprefix(site)
            plain = uri.startswith(site + "/") and "#" not in path and "?" not in path
            if plain and self.sites_at(unquote(path))[:1] == [site]:
                return path
        return None


def _folder(path: str) -> str:
    return path[1:].partition("/")[0]


def _place(base: str) -> tuple[str, str]:
    try:
        parts = urlsplit(base)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise InputError(
            f'"{base}" cannot be a base. Give the start of the concepts\' URIs, '
            "as in https://thesaurus.example.org/concepts/."
        )
    path = unquote(parts.path) or "/"
    if _folder(path) in OWN_FOLDERS and (path != "/" or base.endswith("#")):
        raise InputError(
            f'"{base}" cannot be a base, since the service itself uses /{_folder(path)}. '
            "Have the proxy redirect these URIs to /data?uri=."
        )
    return f"{parts.scheme}://{parts.netloc}", path
