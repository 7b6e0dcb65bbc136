"""What the resolver hands to the writer: one batch of differences."""

from msgspec import Struct

Property = str | int | float | bool | list[str]
Edge = tuple[str, str, str]  # relationship type, start node's id, end node's id


class Node(Struct, frozen=True, array_like=True, gc=False):
    id: str  # "<type>:<name key>", then "#<qualifier>" for namesakes
    properties: dict[str, Property]  # `name` among them; dates are ISO text


def type_of(node_id: str) -> str:
    return node_id.partition(":")[0]


class Delta(Struct):
    """Applied in the order of its fields.

    What it creates is not in the graph when it is applied. What it removes may be gone
    already, since removing a node takes its edges along.
    """

    removed_edges: list[Edge] = []
    removed_nodes: list[str] = []
    created_nodes: list[Node] = []
    changed_nodes: list[Node] = []  # with all of their properties
    created_edges: list[Edge] = []

    def __bool__(self) -> bool:
        return any(getattr(self, field) for field in self.__struct_fields__)
