"""Cuts a grid into the areas that blank rows and columns set apart."""

from collections.abc import Iterable, Iterator

from opsgraph.document import Grid, Row
from opsgraph.importers.rules.table import Area

_MAX_DEPTH = 6


def cells_in(grid: Grid, area: Area, row: int) -> Row:
    return grid.rows[row][area.left : area.right + 1]


def texts_of(cells: Row) -> list[str]:
    """A row's different texts, so that merged cells count once."""
    return list(dict.fromkeys(filter(None, cells)))


def _runs(positions: Iterable[int]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for position in positions:
        if runs and runs[-1][1] == position - 1:
            runs[-1] = (runs[-1][0], position)
        else:
            runs.append((position, position))
    return runs


def _strips(grid: Grid, band: Area) -> list[Area]:
    """A band's runs of used columns. A title or footnote merged across them joins nothing."""
    banners = {
        merge.top
        for merge in grid.merges
        if merge.right > merge.left
        and (merge.top <= band.top + 2 or merge.top >= band.bottom - 2)
        and len(texts_of(cells_in(grid, band, merge.top))) == 1
    }
    every = range(band.top, band.bottom + 1)

    def used(rows: Iterable[int]) -> list[tuple[int, int]]:
        lines = [grid.rows[row] for row in rows]
        columns = range(band.left, band.right + 1)
        return _runs(column for column in columns if any(line[column] for line in lines))

    runs = used(row for row in every if row not in banners)
    if len(runs) < 2 and banners:
        runs = used(every)
    return [band._replace(left=left, right=right) for left, right in runs]


def _cut(grid: Grid, area: Area, depth: int) -> Iterator[list[Area]]:
    rows = range(area.top, area.bottom + 1)
    for top, bottom in _runs(row for row in rows if any(cells_in(grid, area, row))):
        strips = _strips(grid, area._replace(top=top, bottom=bottom))
        if len(strips) == 1 or depth == _MAX_DEPTH:
            yield strips
        else:
            yield [part for s in strips for band in _cut(grid, s, depth + 1) for part in band]


def bands(grid: Grid) -> Iterator[list[Area]]:
    """The grid's areas, top down. Those that stand side by side come together."""
    if grid.rows and grid.rows[0]:
        yield from _cut(grid, Area(0, 0, len(grid.rows) - 1, len(grid.rows[0]) - 1), 0)
