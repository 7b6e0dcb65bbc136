"""Reads the core ontology and a workspace's own file, and writes one back."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from opsgraph.errors import OntologyError
from opsgraph.ontology.declared import TESTED
from opsgraph.ontology.model import Ontology

CORE_FOLDER = Path(__file__).with_name("core")
Tree = dict[str, Any]


class _Loader(yaml.CSafeLoader):
    """PyYAML keeps the last of two equal keys, which would drop the first one's types or rules."""

    def __init__(self, stream: str | bytes) -> None:
        super().__init__(stream)
        self._checked: set[yaml.Node] = set()

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        if node not in self._checked:  # a second time it holds the keys merged into it
            self._checked.add(node)
            _refuse_repeated_keys(node)
        super().flatten_mapping(node)


def _refuse_repeated_keys(node: yaml.MappingNode) -> None:
    seen = set()
    for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
        if key.value in seen:
            problem = f"`{key.value}:` stands twice; join the two"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        seen.add(key.value)


def overlay(base: Any, top: Any) -> Any:
    """Maps merge, lists add up, null removes a key, and anything else replaces."""
    if isinstance(base, dict) and isinstance(top, dict):
        merged = {**base, **{key: overlay(base.get(key), value) for key, value in top.items()}}
        return {key: value for key, value in merged.items() if value is not None}
    if isinstance(base, list) and isinstance(top, list):
        return base + [entry for entry in top if entry not in base]
    return top


@cache
def _core_tree() -> Tree:
    tree: Tree = {}
    for file in sorted(CORE_FOLDER.glob("*.yaml")):
        tree = overlay(tree, yaml.load(file.read_bytes(), _Loader))
    return tree


@cache
def core_ontology() -> Ontology:
    return Ontology.model_validate(_core_tree(), context=TESTED)


def as_tree(ontology: Ontology) -> Tree:
    return ontology.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def extended(ontology: Ontology, extension: Tree) -> Ontology:
    try:
        return Ontology.model_validate(overlay(as_tree(ontology), extension))
    except ValidationError as error:
        path, message = _first_problem(error)
        raise OntologyError(f"{'.'.join(path)}: {message}.") from None


def parse_ontology(text: str, name: str = "ontology") -> Ontology:
    """A user's YAML. It extends the core ontology, unless it says `extends: none`."""
    try:
        tree = yaml.load(text, _Loader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", error)
        raise OntologyError(f"{name}, line {mark.line + 1 if mark else 1}: {problem}.") from None
    if not isinstance(tree, dict):
        raise OntologyError(f"{name}, line 1: expected keys such as `types:`.")
    base = tree.pop("extends", "core")
    if base not in ("core", "none"):
        raise OntologyError(f"{name}, line {_line_of(text, ['extends'])}: extends core or none.")
    try:
        return Ontology.model_validate(overlay(_core_tree() if base == "core" else {}, tree))
    except ValidationError as error:
        path, message = _first_problem(error)
        where = f"{name}, line {_line_of(text, path)}"
        raise OntologyError(f"{where}: {'.'.join(path)}: {message}.") from None


def ontology_yaml(ontology: Ontology) -> str:
    tree = {"extends": "none", **as_tree(ontology)}
    return yaml.safe_dump(
        tree, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100
    )


def _first_problem(error: ValidationError) -> tuple[list[str], str]:
    problem = error.errors()[0]
    path = [str(step) for step in problem["loc"] if step != "[key]"]
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        message = "unknown key"
    elif not path:  # a check across the whole ontology puts its path in its message
        dotted, _, message = message.partition(": ")
        path = dotted.split(".")
    return path, message


def _line_of(text: str, path: Sequence[str]) -> int:
    """The line of the deepest step of `path` that the text has."""
    node, line = yaml.compose(text, yaml.SafeLoader), 1
    for step in path:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    node, line = value, key.start_mark.line + 1
        elif isinstance(node, yaml.SequenceNode) and step.isdigit() and int(step) < len(node.value):
            node = node.value[int(step)]
            line = node.start_mark.line + 1
    return line
