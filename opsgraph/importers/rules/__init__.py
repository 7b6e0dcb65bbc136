"""Facts from tables, matrices, forms and diagrams, by the ontology's words and with no model.

`apply` walks a document and hands each grid to `grids`, which reads a table in four steps:

1. `layout` finds its frame and header, drops totals and footnotes, and gives a `table.Table`.
2. `columns` asks what each column could be (`senses`), tries each likely column as the name of
   the rows (`candidates`), fits the other columns around it (`placing`), and keeps the reading
   that explains most (`subject`). The result is a `plan.Plan`.
3. `reading` completes the plan from the cells, holds back `retired` rows, and raises the
   questions in `asking`.
4. `facts` makes the claims, with `names` taking the names out of each cell.

A form (`forms`) or a bill (`bills`) becomes a table of one record and goes through the same
steps. `matrix` and `diagrams` make their relationships directly.

All words come from the ontology: `lexicon` and `wording` for headers, `marks` for cells.
"""

from opsgraph.importers.rules.apply import apply_rules

__all__ = ["apply_rules"]
