from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import opsgraph
from opsgraph.document import Document, Grid, Part
from opsgraph.importers.readers import read_document
from tests.support.layouts import read

SAMPLES = Path(opsgraph.__file__).with_name("demo") / "documents"
CELLS = [
    *("", "", "", "Host", "IP", "Owner", "Service", "Caller", "Callee", "Status", "Type", "Name"),
    *("Invoice", "No.", "Item", "Qty", "Amount", "Total", "Bill to:", "Date: 03/04/2026", "귀하"),
    *("web01", "10.0.0.1", "Shop", "Server", "A-1", "2", "●", "〃", "-", "Removed", "a, b (c)"),
]


def test_the_sample_company_raises_few_questions():
    outcomes = [read(read_document(file.read_bytes(), ())) for file in SAMPLES.iterdir()]
    causes = sorted(cause for outcome in outcomes for cause in outcome.causes)
    assert causes == ["retired", "untyped_table", "untyped_table", "untyped_table"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(*[st.sampled_from(CELLS)] * 4), min_size=1, max_size=7))
def test_any_grid_is_reported_and_every_claim_stands_in_the_cell_it_cites(rows):
    grid = Grid(0, "", rows, list(range(1, len(rows) + 1)), [1, 2, 3, 4])
    outcome = read(Document("excel", (Part("sheet", "Sheet1", ("Sheet1",)),), (grid,)))
    assert outcome.result.tables
    codes = {reason.code for claim in outcome.held for reason in claim.hold.reasons}
    assert not codes & {"not_stated", "quote_not_found"}
