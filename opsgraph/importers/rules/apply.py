from opsgraph.document import Document, Grid
from opsgraph.importers.readings import RuleResult, TableReading
from opsgraph.importers.rules.asking import is_scrap, table_item, untyped_question
from opsgraph.importers.rules.body import read_table
from opsgraph.importers.rules.layout import find_frames
from opsgraph.importers.rules.subject import choose_plan
from opsgraph.importers.rules.tables import grid_columns, read_planned
from opsgraph.ontology.context import Context


def apply_rules(document: Document, context: Context) -> RuleResult:
    result = RuleResult()
    for block, grid in enumerate(document.blocks):
        if not isinstance(grid, Grid):
            continue
        part = document.parts[grid.part]
        for frame in find_frames(context, grid):
            table = read_table(context, block, grid, frame, part.headings[::-1])
            if table is None:
                continue
            where = f"{document.where(block)}, {frame.area.name(grid)}"
            decision = context.decision_on(table_item(table))
            if decision and decision.verb == "reject":
                result.tables.append(TableReading(block, where, "table", "rejected"))
            elif plan := choose_plan(context, table, decision.plan if decision else None):
                read = read_planned(context, table, plan)
                result.extractions.append(read.extraction)
                result.questions += read.questions
                result.read_blocks.add(block)
                columns = grid_columns(table, read.meanings)
                body = (frame.header.stop, frame.area.bottom, frame.area.left)
                note = "; ".join(table.notes)
                result.tables.append(
                    TableReading(block, where, "table", "read", note, plan.type, columns, *body)
                )
            else:
                result.tables.append(TableReading(block, where, "table", "untyped"))
                if part.kind == "sheet" and not is_scrap(table):
                    result.questions.append(untyped_question(context, table, part.place))
    return result
