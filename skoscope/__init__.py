"""Skoscope measures how well a SKOS thesaurus fits a collection of documents."""

from typing import TYPE_CHECKING, Any

from skoscope.errors import SkoscopeError

if TYPE_CHECKING:
    from skoscope.model import edits
    from skoscope.service.workspace import (
        Decisions,
        Neo4jSettings,
        Workspace,
        fit,
        load,
        write_tables,
    )

__all__ = [
    "Decisions",
    "Neo4jSettings",
    "SkoscopeError",
    "Workspace",
    "edits",
    "fit",
    "load",
    "write_tables",
]


def __getattr__(name: str) -> Any:
    """Import the library on first use, so that the command line starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'skoscope' has no attribute {name!r}")
    from skoscope.model import edits
    from skoscope.service import workspace

    return edits if name == "edits" else getattr(workspace, name)
