"""What a new version of a document says differently."""

from collections.abc import Iterable
from dataclasses import dataclass

from opsgraph.importers.filing import Bundle, referrers
from opsgraph.text import name_key


@dataclass
class Changes:
    """Entities that the document describes, and relationships that it states."""

    removed: int = 0
    added: int = 0
    changed: int = 0
    relationships_removed: int = 0
    relationships_added: int = 0

    def __str__(self) -> str:
        entities = f"{self.removed} removed, {self.added} added, {self.changed} changed"
        if not (self.relationships_removed or self.relationships_added):
            return entities
        links = f"{self.relationships_removed} removed, {self.relationships_added} added"
        return f"{entities}; relationships: {links}"

    def count(self, old: list[Bundle], new: list[Bundle]) -> None:
        """Add the difference in one name's claims."""
        was, now = _described(old), _described(new)
        old_links, new_links = _links(old), _links(new)
        self.relationships_removed += len(old_links - new_links)
        self.relationships_added += len(new_links - old_links)
        self.removed += len(was.keys() - now.keys())
        self.added += len(now.keys() - was.keys())
        relinked = old_links != new_links or referrers(old) != referrers(new)
        self.changed += sum(relinked or was[it] != now[it] for it in was.keys() & now.keys())


def _described(bundles: Iterable[Bundle]) -> dict[tuple[str, str], set[tuple[str, object]]]:
    found: dict[tuple[str, str], set[tuple[str, object]]] = {}
    for bundle in bundles:
        for type_, item in bundle.items:
            values = {(v.key, v.text if v.value is None else v.value) for v in item.values}
            found.setdefault((type_, item.qualifier), set()).update(values)
    return found


def _links(bundles: Iterable[Bundle]) -> set[tuple[tuple[str, ...], str]]:
    links = (link for bundle in bundles for link in bundle.links if not link.fallback)
    return {(link.types, name_key(link.end.name)) for link in links}
