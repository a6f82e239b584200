"""The packages that a plain install leaves out, and how to ask the user for one."""

from importlib.util import find_spec

from skoscope.errors import InputError

_EXTRAS = {
    "dask": ("distributed", "Indexing on a cluster"),
    "embeddings": ("sentence_transformers", "Comparing texts with embeddings"),
    "rdflib": ("rdflib", "Making an rdflib graph"),
}
"""For each extra of pyproject.toml that a feature needs: a module of it, and that feature."""


def require_extra(extra: str) -> None:
    """Stop with the command that installs the extra, if it is missing. Nothing is imported."""
    module, feature = _EXTRAS[extra]
    if not find_spec(module):
        raise InputError(
            f'{feature} needs the extra "{extra}", which is not installed. '
            f'Install it with: pip install "skoscope[{extra}]"'
        )
