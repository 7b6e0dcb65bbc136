"""Reads each table of a grid by the layout that fits it, and reports the ones that none fits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from opsgraph.document import Document, Grid
from opsgraph.importers.readings import Column, RuleResult, TableReading
from opsgraph.importers.rules.asking import is_scrap, table_item, untyped_question
from opsgraph.importers.rules.columns.mixed import by_kind
from opsgraph.importers.rules.columns.subject import choose_plan
from opsgraph.importers.rules.layout.body import read_table
from opsgraph.importers.rules.layout.compound import with_single_values
from opsgraph.importers.rules.layout.frames import Frame, find_frames, starts_with_fields
from opsgraph.importers.rules.layout.regions import texts_of
from opsgraph.importers.rules.layout.turned import label_column, transposed
from opsgraph.importers.rules.marks import marks
from opsgraph.importers.rules.matrices.reading import read_matrix
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.reading import Read, grid_columns, read_planned
from opsgraph.importers.rules.table import Area, Table, counted
from opsgraph.importers.rules.wording import is_label
from opsgraph.ontology.context import Context
from opsgraph.text import clean

Layout = Literal["table", "transposed", "relationships", "matrix"]
_LEGEND_REACH = 5  # rows
_TITLE_ROWS = 6
_LONGEST_TITLE = 60


@dataclass
class GridReader:
    context: Context
    document: Document
    block: int
    grid: Grid
    result: RuleResult
    taken: list[Area] = field(default_factory=list)  # no form's fields are in these
    untyped: list[tuple[Frame, Table]] = field(default_factory=list)
    was_read: bool = False

    def read_tables(self, titles: Sequence[str]) -> None:
        for frame in find_frames(self.context, self.grid):
            table = read_table(self.context, self.block, self.grid, frame, titles)
            if table is None:
                continue
            labels = label_column(self.context, self.grid, frame)
            if not self._read(frame, table, labels):
                self.untyped.append((frame, table))
                if (
                    labels is not None
                    or len(table.rows) < 2
                    or starts_with_fields(self.context, self.grid, frame)
                ):
                    continue  # it may be part of a form
            self.taken.append(frame.area)

    def _read(self, frame: Frame, table: Table, labels: int | None) -> bool:
        """Tries each layout in turn. `labels` is the column of labels, if it lies on its side."""
        context = self.context
        if self._read_decided(frame, table) or self._read_matrix(frame, table):
            return True
        if labels is not None:
            turned = transposed(context, self.grid, frame, table, labels)
            plan = choose_plan(context, turned) if turned else None
            if turned and plan and plan.says_more_than_names:
                return self._add(frame, turned, plan, "transposed")
            beside = texts_of(self.grid.rows[frame.header[-1]][labels : frame.area.right + 1])
            if not all(is_label(context, text) for text in beside[:2]):
                return False
        if self._read_mixed(frame, table):
            return True
        table = with_single_values(context, table)
        plan = choose_plan(context, table)
        return plan is not None and self._add(frame, table, plan)

    def _read_decided(self, frame: Frame, table: Table) -> bool:
        decision = self.context.decision_on(table_item(table))
        if decision and decision.verb == "reject":
            self._report(frame, table, "rejected", "a reviewer chose to keep it as text only")
            return True
        plan = decision and decision.plan and choose_plan(self.context, table, decision.plan)
        return self._add(frame, table, plan) if plan else False

    def _read_matrix(self, frame: Frame, table: Table) -> bool:
        last = frame.area.bottom
        around = self.grid.rows[max(last - 1, frame.header.stop) : last + _LEGEND_REACH]
        table.nearby = [" ".join(texts) for row in around if len(texts := texts_of(row)) < 3]
        if (found := read_matrix(self.context, table)) is None:
            return False
        ticks, rest = found
        self._record(frame, table, ticks, "matrix", "")
        plan = choose_plan(self.context, rest)
        if plan and plan.says_more_than_names:
            read = read_planned(self.context, rest, plan)
            self.result.extractions.append(read.extraction)
            self.result.questions += [q for q in read.questions if q.cause != "retired"]
        return True

    def _read_mixed(self, frame: Frame, table: Table) -> bool:
        parts = by_kind(self.context, table)
        if not any(plan for _, plan in parts):
            return False
        for part, plan in parts:
            if plan:
                self._add(frame, part, plan)
            elif not self._read_decided(frame, part):
                note = f"{counted(len(part.rows), 'row')} of no known type"
                self._report(frame, part, "untyped", note)
                self.result.questions.append(
                    untyped_question(self.context, part, part.kind or "no class")
                )
        return True

    def _add(self, frame: Frame, table: Table, plan: Plan, layout: Layout = "table") -> bool:
        read = read_planned(self.context, table, plan)
        layout = "relationships" if plan.rows_are_ties and layout == "table" else layout
        self._record(frame, table, read, layout, plan.type)
        return True

    def _record(self, frame: Frame, table: Table, read: Read, layout: Layout, type_: str) -> None:
        columns = (
            tuple(read.columns) if layout == "transposed" else grid_columns(table, read.columns)
        )
        note, where = "; ".join(table.notes), self._where(frame)
        self.result.tables.append(
            TableReading(self.block, where, layout, "read", note, type_, columns, *_body(frame))
        )
        self.result.extractions.append(read.extraction)
        self.result.questions += read.questions
        self.was_read = True

    def _where(self, frame: Frame) -> str:
        return f"{self.document.where(self.block)}, {frame.area.name(self.grid)}"

    def report_untyped(self, form_rows: set[int]) -> None:
        """Only a sheet's table is asked about: the model reads the others."""
        part = self.document.parts[self.grid.part]
        alone = len(self.untyped) == 1 and not (self.was_read or form_rows)
        for frame, table in self.untyped:
            in_form = any(frame.area.top <= row <= frame.area.bottom for row in form_rows)
            if in_form or (not alone and _is_margin(table)):
                continue
            excuse = _why_unasked(self.context, table, beside_form=bool(form_rows))
            self._report(frame, table, "untyped", excuse or "no type fits its headers")
            if not excuse and part.kind == "sheet":
                title = clean(part.place if alone else table.titles[0])[:_LONGEST_TITLE]
                self.result.questions.append(untyped_question(self.context, table, title))

    def _report(
        self, frame: Frame, table: Table, outcome: Literal["untyped", "rejected"], note: str
    ) -> None:
        columns = grid_columns(
            table, [Column(column.title, "not used") for column in table.columns]
        )
        self.result.tables.append(
            TableReading(
                self.block, self._where(frame), "table", outcome, note, "", columns, *_body(frame)
            )
        )


def _body(frame: Frame) -> tuple[int, int, int]:
    return frame.header.stop, frame.area.bottom, frame.area.left


def _is_margin(table: Table) -> bool:
    """A title block or footnotes, which stand around what the grid is for."""
    return len(table.columns) == 1 or (is_scrap(table) and table.area.bottom < _TITLE_ROWS)


def _why_unasked(context: Context, table: Table, beside_form: bool) -> str:
    """Why a table of no known type is not worth a question; empty if it is."""
    if is_scrap(table):
        return "notes or a cover, with no header over like rows"
    texts = (*table.titles[:1], "|".join(column.title for column in table.columns))
    if any(marks(context.ontology).front_matter.match(clean(text)) for text in texts):
        return "it is about the document itself"
    return "no type fits this part of a form" if beside_form else ""
