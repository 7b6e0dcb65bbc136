"""Parts a column that holds several values, and joins a name that stands in two."""

import re
from dataclasses import replace
from itertools import combinations, compress

from opsgraph.claims import Evidence
from opsgraph.importers.rules.lexicon import UNKNOWN
from opsgraph.importers.rules.marks import Patterns, has_digit, marks, most, most_of
from opsgraph.importers.rules.names import OWN_KINDS
from opsgraph.importers.rules.table import Series, Table
from opsgraph.importers.rules.wording import is_vetoed, phrase
from opsgraph.ontology.context import Context
from opsgraph.ontology.vocabulary import term

_AND = re.compile(r"\s*(?:\bw/|[/&+·,]|\b(?:and|with|incl)\b\.?|및|(?<=\w\w)[과와] )\s*(?![^(]*\))")
_BETWEEN = re.compile(r"\s*(?:[/\n·|]|, )\s*")
_LAST_APART = re.compile(r"(.*\S) ?\((.+)\)|(\D\S*(?: \D\S*)*?) (v?\d\S*)")
_VERSIONED = re.compile(r"([^\W\d][\w-]*(?: [^\W\d][\w-]*)*?) ((?i:v|ver\.? ?)?\d(?!.* / v?\d).*)")
_JOINED = re.compile(r"([^\W\d][^\d/(]*?)[-_]?(v?\d[^/]*)")
_SAMPLE = 20


def _meanings(context: Context, text: str) -> set[tuple[str, str]]:
    """Each type and property that a header may be. A name is the property ""."""
    words = phrase(context, text)
    if UNKNOWN in words:
        return set()
    aliased = {(type_, key) for word in words for type_, (key, _) in word.properties.items()}
    hinted = {(t, key) for word in words for t, keys in word.hints.items() for key in keys}
    return aliased or hinted | {(type_, "") for word in words for type_ in word.named}


def _are_different(context: Context, heads: list[str]) -> bool:
    """Two things of one type, as "CPU" and "RAM" are. "Date" and "일자" are one twice."""
    if len(heads) < 2 or not all(heads):
        return False
    meant = [_meanings(context, head) for head in heads]
    shared = set.intersection(*({type_ for type_, _ in own} for own in meant))
    return bool(shared) and not any(a & b for a, b in combinations(meant, 2))


def _are_figures(context: Context, heads: list[str], column: Series) -> bool:
    """In "RTO / RPO" over "4h / 1h" not every part need be declared."""
    rows = [_BETWEEN.split(cell) for cell in column.filled[:_SAMPLE]] if len(heads) > 1 else []
    if not most(
        len(row) == len(heads) and all(piece[:1].isdigit() for piece in row) for row in rows
    ):
        return False
    meant = [own for head in heads if (own := _meanings(context, head))]
    return bool(meant) and not any(a & b for a, b in combinations(meant, 2))


def _products(context: Context, head: str, column: Series) -> Patterns | None:
    """The typical values of this property, if the cells start with one, as "MySQL 8" does."""
    typical, types = marks(context.ontology).typical, context.ontology.types
    for type_, key in sorted(_meanings(context, head)):
        if key and types[type_].properties[key].kind == "text":
            own = typical[type_][key]
            firsts = [p for cell in column.filled[:_SAMPLE] for p in _pieces(cell, 2, own)[:1]]
            if own.match_most(firsts):
                return own
    return None


def _heads(context: Context, column: Series) -> list[str]:
    """The parts of "CPU / RAM" or "Host (IP)"; of "Engine version" only if the cells hold both."""
    header = column.header[-1]
    outer, _, inner = header.removesuffix(")").partition("(")
    for heads in (_AND.split(header), _AND.split(inner), [outer, inner]):
        if _are_different(context, heads):
            return [head.strip() for head in heads]
    if _are_figures(context, heads := _BETWEEN.split(outer.strip()), column):
        units = _BETWEEN.split(inner)
        units = units if len(units) == len(heads) else [inner] * len(heads)
        return [f"{h} ({unit})" if unit else h for h, unit in zip(heads, units, strict=True)]
    words = header.split()
    both = len(words) == 2 and _are_different(context, words)
    return words if both and _products(context, words[0], column) else []


def _pieces(cell: str, number: int, products: Patterns | None) -> list[str]:
    """There are two each in "8 / 32", "Oracle (19c)", "MySQL 8.0 LTS (RDS)" and "Oracle19c"."""
    if products and (versioned := _VERSIONED.fullmatch(cell)):
        return list(versioned.groups())
    if products and (joined := _JOINED.fullmatch(cell)) and products.match(joined[1]):
        return list(joined.groups())  # "DB" and "Neo" are no products, so "DB2" and "Neo4j" stay
    if len(pieces := _BETWEEN.split(cell)) == number and all(pieces) and len(cell) > 3:
        return pieces
    found = _LAST_APART.fullmatch(cell) if number == 2 else None
    return list(filter(None, found.groups())) if found else []


def _by_header(context: Context, column: Series) -> list[Series]:
    heads = _heads(context, column)
    sample = column.stated(context.vocabulary)[:_SAMPLE] if heads else []
    products = _products(context, heads[0], column) if len(heads) == 2 else None
    if not most(_pieces(cell, len(heads), products) for cell in sample):
        return []
    rest = [""] * (len(heads) - 1)
    rows = [_pieces(cell, len(heads), products) or [cell, *rest] for cell in column.cells]
    return [
        replace(column, header=(*column.header[:-1], head), cells=cells)
        for head, cells in zip(heads, zip(*rows, strict=True), strict=True)
    ]


def _by_cells(context: Context, column: Series) -> list[Series]:
    """Under "Size", the units in "8 cores / 32 GB" say which is which; so does an "@"."""
    words, sample = phrase(context, column.title), column.stated(context.vocabulary)[:_SAMPLE]
    is_other = UNKNOWN in words and marks(context.ontology).other_modifiers.match(column.title)
    if is_other or is_vetoed(words):
        return []
    within, joined = marks(context.ontology).within, "\n".join(sample)
    if not (has_digit(joined) or "@" in joined):
        return []
    keys = [key for key, found in within.items() if most_of(found.match, sample, 0.4)]
    if not keys or (UNKNOWN in words and _are_addresses(context, keys)):  # nobody knows whose
        return []
    # In "Owner contact" the first word says whose the details are.
    outer = phrase(context, column.title.partition("(")[0])
    whose = column.header if any(w.is_role and not w.hints for w in outer) else ()
    named = None if UNKNOWN in words else _names_beside(context, column, keys)
    if named is None and len(keys) < 2:
        return []
    label = named.title if named else " ".join(whose)
    parts = [
        replace(
            column,
            header=(f"{label} {key}".strip(),),
            cells=list(map(within[key].find, column.cells)),
        )
        for key in keys
    ]
    return [named, *parts] if named else parts


def _are_addresses(context: Context, keys: list[str]) -> bool:
    types = context.ontology.types.values()
    kinds = (own.properties[key].kind for own in types for key in keys if key in own.properties)
    return all(kind in OWN_KINDS for kind in kinds)


def _heads_names_with(context: Context, header: str, keys: list[str]) -> bool:
    """Whether a header is a name's, and the properties are addresses that may follow one."""
    words = phrase(context, header)
    return (
        _are_addresses(context, keys)
        and not any(word.properties for word in words)
        and any(word.named or word.is_role or word.is_in("names") for word in words)
    )


def _name_before(cell: str, details: list[Patterns]) -> str | None:
    """The text before the details; None if anything else follows it."""
    found = list(filter(None, (patterns.find(cell) for patterns in details)))
    name = cell[: min(map(cell.find, found))].rstrip(" \n/,(<[:-") if found else cell
    rest = cell[len(name) :]
    for text in found:
        rest = rest.replace(text, "", 1)
    return None if term(rest) else name


def _names_beside(context: Context, column: Series, keys: list[str]) -> Series | None:
    """The names in "Dana Reed <dana@example.com>" or "web01 (10.0.0.1)", one to a cell."""
    header = column.header[-1].partition("(")[0].strip()
    if not _heads_names_with(context, header, keys):
        return None
    details = [marks(context.ontology).within[key] for key in keys]
    names = [_name_before(cell, details) for cell in column.cells]
    if None in names or not most(compress(names, column.cells)):
        return None
    return replace(column, header=(*column.header[:-1], header), cells=[n or "" for n in names])


def _parted(context: Context, column: Series) -> list[Series]:
    """The whole cell stays too, if the pieces leave any of it out."""
    parts = (_by_cells(context, column) or _by_header(context, column)) if column.header else []
    if not parts:
        return [column]
    rows = zip(column.cells, *(part.cells for part in parts), strict=True)
    blank = context.vocabulary.is_placeholder
    whole = all(
        blank(cell) or len(term(cell)) == len(term("".join(pieces))) for cell, *pieces in rows
    )
    return parts if whole else [*parts, column]


def _with_full_name(context: Context, table: Table) -> list[Series]:
    """A name in two cells cites its row."""
    words = marks(context.ontology)
    given, family = (
        next((c for c in table.columns if term(c.title) in headers), None)
        for headers in (words.given_names, words.family_names)
    )
    if given is None or family is None or given.position is None:
        return table.columns
    cells = [f"{a} {b}" if a and b else "" for a, b in zip(given.cells, family.cells, strict=True)]
    cited = {place: Evidence(table.block, row) for place, row in enumerate(table.rows)}
    full = Series(("full name",), cells, given.position, cited, given.struck | family.struck)
    at = min(map(table.columns.index, (given, family)))
    return [*table.columns[:at], full, *table.columns[at:]]


def with_single_values(context: Context, table: Table) -> Table:
    columns = _with_full_name(context, table)
    return replace(table, columns=[part for column in columns for part in _parted(context, column)])
