"""Office files into a knowledge graph whose every fact is traced and checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opsgraph.errors import OpsgraphError
    from opsgraph.review.answer import Answer
    from opsgraph.workspace import Workspace

__all__ = ["Answer", "OpsgraphError", "Workspace"]
_HOMES = {"Answer": "review.answer", "OpsgraphError": "errors", "Workspace": "workspace"}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `opsgraph --help` loads none of it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'opsgraph' has no attribute {name!r}")
    return getattr(import_module(f"opsgraph.{_HOMES[name]}"), name)
