"""Cuts a grid into the areas that blank rows and columns set apart."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from operator import itemgetter

from opsgraph.document import Grid, Row
from opsgraph.importers.rules.table import Area
from opsgraph.text import name_key

_MAX_DEPTH = 6
_BANNER_ROWS = 3  # at the top and at the foot of a band


def cells_in(grid: Grid, area: Area, row: int) -> Row:
    return grid.rows[row][area.left : area.right + 1]


def lines_in(grid: Grid, area: Area) -> Iterator[Row]:
    columns = itemgetter(slice(area.left, area.right + 1))
    return map(columns, grid.rows[area.top : area.bottom + 1])


def is_lone(cells: Row) -> bool:
    """Whether a row of a wider table holds one text."""
    return len(cells) > 1 and len({*cells, ""}) == 2


def texts_of(cells: Row) -> list[str]:
    """A row's different texts, so that merged cells count once."""
    return list(dict.fromkeys(filter(None, cells)))


def _runs(filled: Iterable[object], first: int) -> list[tuple[int, int]]:
    """The first and last position of each run of true values."""
    flags = bytes(map(bool, filled))
    return [(first + run.start(), first + run.end() - 1) for run in re.finditer(b"\1+", flags)]


def _strips(grid: Grid, band: Area) -> list[Area]:
    """A band's runs of used columns. A title or footnote merged across them joins nothing."""
    banners = {
        merge.top
        for merge in grid.merges
        if merge.right > merge.left
        and not band.top + _BANNER_ROWS <= merge.top <= band.bottom - _BANNER_ROWS
        and len(texts_of(cells_in(grid, band, merge.top))) == 1
    }

    def used(rows: Iterable[int]) -> list[tuple[int, int]]:
        lines = list(map(grid.rows.__getitem__, rows))
        columns = map(itemgetter, range(band.left, band.right + 1))
        return _runs((any(map(column, lines)) for column in columns), band.left)

    every = range(band.top, band.bottom + 1)
    runs = used(filterfalse(banners.__contains__, every))
    if len(runs) < 2 and banners:
        runs = used(every)
    return [band._replace(left=left, right=right) for left, right in runs]


def _cut(grid: Grid, area: Area, depth: int, bridged: Iterable[int] = ()) -> Iterator[list[Area]]:
    filled = list(map(any, lines_in(grid, area)))
    for row in bridged:
        filled[row - area.top] = True
    for top, bottom in _runs(filled, area.top):
        strips = _strips(grid, area._replace(top=top, bottom=bottom))
        if len(strips) == 1 or depth == _MAX_DEPTH:
            yield strips
        else:
            yield [part for s in strips for band in _cut(grid, s, depth + 1) for part in band]


def bands(grid: Grid, bridged: Iterable[int]) -> Iterator[list[Area]]:
    """The grid's areas, top down. Those that stand side by side come together.

    The `bridged` rows part nothing, even if they are blank.
    """
    if grid.rows and grid.rows[0]:
        yield from _cut(grid, Area(0, 0, len(grid.rows) - 1, len(grid.rows[0]) - 1), 0, bridged)


def spelling(cells: Row) -> Row:
    """What a row has in common with its repeats, which are often typed again."""
    return tuple(map(name_key, cells))
