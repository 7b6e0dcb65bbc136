"""What a table says once for a group of rows: in the group's first row, or in a section row."""

from dataclasses import replace
from itertools import pairwise

from opsgraph.importers.rules.columns.links import LinkSense, links_of
from opsgraph.importers.rules.columns.senses import Senses
from opsgraph.importers.rules.layout.body import filled_down
from opsgraph.importers.rules.marks import marks, most, most_of
from opsgraph.importers.rules.plan import Plan
from opsgraph.importers.rules.table import Series, Table
from opsgraph.importers.rules.wording import is_vetoed, phrase
from opsgraph.ontology.context import Context

_SPARSE = 0.7  # a column that heads groups has at most this share of its cells filled


def _is_grouping(column: Series, is_first: bool) -> bool:
    """Whether it names each group on its first row only, as if the cells were merged."""
    cells = column.cells
    if not cells[0] or not 1 < (heads := len(cells) - cells.count("")) <= _SPARSE * len(cells):
        return False
    if is_first:
        return len({*cells} - {""}) == heads
    # Under another grouping, one name may start several groups.
    return not any(above == cell != "" for above, cell in pairwise(cells))


def fill_groups(table: Table, plan: Plan) -> None:
    """Only in the leading columns is a blank cell the same as the one above."""
    used, is_first = plan.used, True
    for place, senses in enumerate(plan.columns):
        column = senses.column
        if senses in used and column.position is not None and _is_grouping(column, is_first):
            senses.column = table.columns[place] = filled_down(table, column, {""})
            if senses is plan.subject.senses:
                return
            is_first = False
        elif column.filled and not column.is_counter:
            return


def note_unfilled_groups(table: Table, plan: Plan) -> None:
    """Further right, a blank may as well mean that nothing is known."""
    declared = [found.senses.column for found in plan.subject.fields]
    for column in (*declared, *(tie.far.column for tie in plan.ties)):
        if column.cells.count("") * 2 >= len(column.cells) and _is_grouping(column, True):
            table.notes.append(f"blank cells under “{column.title}” do not repeat the one above")


def _section_key(context: Context, plan: Plan, headings: list[str]) -> str:
    """The property, not yet given, that every heading is typical of."""
    taken = {found.key for found in plan.subject.fields}
    typical = marks(context.ontology).typical[plan.type].items()
    fitting = (key for key, patterns in typical if most_of(patterns.match, headings, 1))
    return next((key for key in fitting if key not in taken), "")


def _section_link(context: Context, plan: Plan, headings: list[str]) -> LinkSense | None:
    """The one relationship, not yet given, to the type that the headings name."""
    told = {tie.relationship for tie in plan.ties}
    for type_ in context.ontology.types:
        between = context.vocabulary.relationships_between(plan.type, type_)
        is_open = len(between) == 1 and type_ != plan.type and between[0] not in told
        if is_open and _are_names(context, headings, type_, between[0]):
            return LinkSense(between[0], False, (type_,))
    return None


def _are_names(context: Context, headings: list[str], type_: str, relationship: str) -> bool:
    words = marks(context.ontology)
    ends = (word for heading in headings for word in phrase(context, heading)[-1:])
    is_place = context.ontology.types[type_].naming == "whole"
    groups = "frame" in context.ontology.relationships[relationship].implied_by
    return (
        (is_place and most((type_ in word.types for word in ends), 0.5))
        or (groups and words.likely[type_].match_most(headings))
        or most_of(words.certain[type_].match, headings, 0.5)
    )


def _without_title(context: Context, table: Table, sections: Series, link: LinkSense) -> Series:
    """The row above the first header may be the first section's heading, or the table's title."""
    first, at = sections.cells[0], sections.cited[0]
    is_above = (at.row or 0) < table.area.top
    if not is_above or _are_names(context, [first], link.types[0], link.relationship):
        return sections
    return replace(sections, cells=["" if cell == first else cell for cell in sections.cells])


def _place_by_label(context: Context, plan: Plan, senses: Senses) -> bool:
    """Sections such as "Team: Payroll" are read as a column with that header would be."""
    if any(plan.type in word.named for word in senses.words):
        return False  # "Hosts in Leeds" only says what the rows are
    own = [sense for sense in senses.as_property(plan.type) if not sense.qualifiers]
    if own:
        return plan.subject.take(context, senses, own[0].key)
    links = links_of(senses, plan.type)
    if len(links) == 1:
        plan.tie(plan.subject, senses, links[0])
    return len(links) == 1


def _place_by_text(context: Context, table: Table, plan: Plan, senses: Senses) -> bool:
    headings = sorted(set(senses.cells.sample))
    if key := _section_key(context, plan, headings):
        return plan.subject.take(context, senses, key)
    if link := _section_link(context, plan, headings):
        senses.column = _without_title(context, table, senses.column, link)
        plan.tie(plan.subject, senses, link)
    return link is not None


def place_sections(context: Context, table: Table, plan: Plan) -> None:
    """Section rows give a property or a relationship if their label or their text shows which."""
    if table.sections is None:
        return
    senses = Senses(context, table.sections)
    is_other = is_vetoed(senses.words) or senses.has_other_modifier  # "Requested by: Web team"
    if _place_by_label(context, plan, senses) or (
        not is_other and _place_by_text(context, table, plan, senses)
    ):
        plan.columns.append(senses)
        table.columns.append(senses.column)
