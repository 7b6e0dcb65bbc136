import pytest

from opsgraph import Answer
from opsgraph.errors import NotFoundError, OntologyError, UsageError
from tests.support.drive import HOSTS, exported, statement

LICENCES = [
    ["Licence key", "Seats", "Expires", "Bound to"],
    ["LK-ALPHA", 10, "2027-03-01", "web01, web02"],
    ["LK-BRAVO", 25, "2027-04-01", "db01"],
    ["LK-DELTA", 5, "2027-05-01", "web01"],
]
CODES = [
    ["Code", "Meaning", "Retry"],
    ["E100", "Timed out", "Y"],
    ["E200", "Refused", "N"],
    ["E300", "Busy", "Y"],
]
LIVES = statement("Blog sleeps on web01.", ("Service", "Blog", "SLEEPS_ON", "System", "web01"))


@pytest.fixture
def licences(drive):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.sheet("licences.xlsx", LICENCES, "Licences")
    drive.load()
    return drive.item("untyped_table")


def test_promoting_a_table_loads_it_with_its_relationships(drive, workspace, licences):
    before = exported(workspace)
    assert workspace.review.item(licences.id).proposal.advice == "promote"
    rehearsed = workspace.review.decide(licences.id, Answer("promote"), dry_run=True)
    assert exported(workspace) == before and workspace.review.log() == []
    effect = workspace.review.decide(
        licences.id, Answer("promote"), by="mina", why="We renew them."
    )
    assert str(rehearsed) == str(effect) == "3 entities added, 4 relationships added"
    assert drive.node("Licence", "LK-BRAVO") == {
        "name": "LK-BRAVO",
        "seats": 25,
        "expires": "2027-04-01",
    }
    assert ("LK-BRAVO", "db01") in drive.edges("BOUND_TO")
    assert "Licence:" in workspace.export_ontology()
    workspace.review.undo(licences.id)
    assert exported(workspace) == before and drive.item("untyped_table") == licences
    (logged,) = workspace.review.log()
    assert (logged.by, logged.why, logged.state) == ("mina", "We renew them.", "undone")


@pytest.mark.parametrize("bad", ["web01\ud800", "\udcff", "web01\0"])
def test_a_decision_refuses_what_is_not_text_and_mends_its_note(workspace, licences, bad):
    review = workspace.review
    answers = [
        *(Answer("promote", **{field: bad}) for field in ("target", "key", "path")),
        *(Answer("promote", columns=columns) for columns in ({bad: "note"}, {"Seats": bad})),
        Answer("map", names=(bad,)),
        Answer(bad),
    ]
    for decide, *arguments in [
        *((review.decide, licences.id, answer) for answer in answers),
        (review.decide, bad, Answer("reject")),
        (review.set_column, bad, "note"),
        (review.set_column, "Seats", bad),
        (review.merge, bad, "web02"),
        (review.merge, "web02", bad),
        (review.split, bad, ["hosts.xlsx"]),
        (review.undo, bad),
    ]:
        with pytest.raises(UsageError, match="is not valid text"):
            decide(*arguments)
    with pytest.raises(NotFoundError):
        review.split("web01", [f"{bad}.xlsx"])
    review.set_column("Seats", "note", why=bad, by=bad)
    assert [entry.why.isprintable() and entry.by.isprintable() for entry in review.log()] == [True]


def test_a_promotion_can_be_overridden_and_covers_later_files(drive, workspace, licences):
    columns = {"seats": "ignore", "Expires": "ends_on", "Bound to": "<USES:System"}
    workspace.review.decide(licences.id, Answer("promote", "라이선스", columns=columns))
    drive.load(
        drive.sheet(
            "more.xlsx",
            [LICENCES[0], ["LK-ECHO", 1, "2028-01-01", "db01"], ["LK-GOLF", 2, "2028-01-01", "-"]],
        )
    )
    assert drive.node("라이선스", "LK-ECHO") == {"name": "LK-ECHO", "ends_on": "2028-01-01"}
    assert ("db01", "LK-ECHO") in drive.edges("USES")


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (Answer("promote", "Server"), "a type already"),
        (Answer("promote", "A`) DETACH DELETE n"), "must start with a letter"),
        (Answer("promote", key="Nope"), "no column"),
        (Answer("promote", columns={"Seats": "NO_SUCH"}), "no relationship"),
        (Answer("map", "Nope"), "no type"),
        (Answer("accept"), "does not take"),
    ],
)
def test_a_wrong_answer_is_refused_and_not_logged(workspace, licences, answer, error):
    with pytest.raises((UsageError, OntologyError), match=error):
        workspace.review.decide(licences.id, answer)
    assert workspace.review.log() == []


def test_a_rejected_sheet_is_searchable_and_not_asked_about_again(drive, workspace):
    drive.load(drive.sheet("codes.xlsx", CODES, "Return codes"))
    item = drive.item("untyped_table")
    assert workspace.review.item(item.id).proposal.advice == "reject"
    workspace.review.decide(item.id, Answer("reject"))
    drive.load(drive.sheet("codes 2.xlsx", [*CODES, ["E400", "Gone", "N"]]))
    assert set(drive.statuses().values()) == {"search_only"}
    assert "Meaning: Gone" in workspace.search("E400")[0].text
    with pytest.raises(NotFoundError, match="decided already"):
        workspace.review.decide(item.id, Answer("promote"))


def test_mapping_a_relationship_makes_an_alias(drive, workspace):
    drive.load(drive.prose("a.docx", LIVES))
    item = drive.item("unknown_relationship")
    assert workspace.review.item(item.id).proposal.like == "RUNS_ON"
    workspace.review.decide(item.id, Answer("map", "RUNS_ON"))
    drive.load(
        drive.prose(
            "b.docx",
            statement("Wiki sleeps on web02.", ("Service", "Wiki", "sleeps on", "System", "web02")),
        )
    )
    assert drive.edges("RUNS_ON") == [("Blog", "web01"), ("Wiki", "web02")]
    assert workspace.review.items() == [] and drive.model.calls == 2


def test_unexpected_ends_can_be_allowed_or_mapped_backwards(drive, workspace):
    drive.load(
        drive.prose(
            "a.docx",
            statement(
                "Dana Reed runs web01.", ("Person", "Dana Reed", "RUNS_ON", "System", "web01")
            ),
        )
    )
    item = drive.item("unexpected_ends")
    workspace.review.decide(item.id, Answer("promote"))
    assert drive.edges("RUNS_ON") == [("Dana Reed", "web01")]
    workspace.review.undo(item.id)
    with pytest.raises(UsageError, match="reverse"):
        workspace.review.decide(item.id, Answer("map", "MANAGED_BY"))
    workspace.review.decide(item.id, Answer("map", "MANAGED_BY", reverse=True))
    assert drive.edges("MANAGED_BY") == [("web01", "Dana Reed")] and drive.edges("RUNS_ON") == []


def test_a_decision_lies_dormant_while_the_one_it_needs_is_undone(drive, workspace):
    guards = statement(
        "Turnstile gate1 guards web01.", ("Turnstile", "gate1", "GUARDS", "System", "web01")
    )
    other = statement("Barrier gate2 is new.", entities=[("Barrier", "gate2", {})])
    drive.load(drive.prose("a.docx", guards, other))
    by_type = {"Turnstile" in item.summary: item.id for item in drive.items("unknown_type")}
    workspace.review.decide(by_type[True], Answer("promote"))
    workspace.review.decide(by_type[False], Answer("map", "Turnstile"))
    assert drive.names("Turnstile") == ["gate1", "gate2"] and drive.edges("GUARDS") == [
        ("gate1", "web01")
    ]
    assert len(workspace.review.undo(by_type[True]).dormant) == 1
    assert [entry.state for entry in workspace.review.log()] == ["undone", "dormant"]
    assert drive.names("Turnstile") == []
    workspace.review.decide(by_type[True], Answer("promote"))
    assert drive.names("Turnstile") == ["gate1", "gate2"]


def test_a_column_is_corrected_once_for_every_table(drive, workspace):
    drive.sheet("a.xlsx", [["Hostname", "IP", "Flavour"], ["web01", "10.0.0.1", "RHEL 9"]])
    drive.sheet("b.xlsx", [["Hostname", "flavour", "IP"], ["web02", "AIX 7", "10.0.0.2"]])
    drive.load()
    workspace.review.set_column("Flavour", "os")
    assert [node["os"] for node in drive.nodes("System")] == ["RHEL 9", "AIX 7"]


def test_a_correction_is_checked_again_and_shown_beside_the_original(drive, workspace):
    drive.load(drive.sheet("a.xlsx", [*HOSTS, ["app01", "10.0.0.999", 8, "Shop", "Web team"]]))
    item = drive.item("held_claim")
    assert workspace.review.decide(item.id, Answer("correct", "10.0.0.888")).still_open
    assert not workspace.review.decide(
        item.id, Answer("correct", "10.0.0.99"), by="mina"
    ).still_open
    (ip,) = [value for value in workspace.why("app01").entities[0].values if value.key == "ip"]
    assert (ip.value, ip.note) == ("10.0.0.99", 'Corrected by mina from "10.0.0.999".')


def test_decisions_on_cells_outlast_a_new_bad_cell_and_can_still_be_undone(drive, workspace):
    def load(*cells):
        rows = [[f"app0{n}", ip, 8, "Shop", "Web team"] for n, ip in enumerate(cells, 1)]
        drive.load(drive.sheet("a.xlsx", [*HOSTS, *rows]))

    def addresses():
        return [drive.node("System", name).get("ip") for name in ("app01", "app02")]

    load("10.0.0.999", "10.0.0.888")
    first = drive.item("held_claim").id
    workspace.review.decide(first, Answer("correct", "10.0.0.99", path="System[app01].ip"))
    workspace.review.decide(first, Answer("accept"))
    load("10.0.0.999", "10.0.0.888", "10.0.0.777")
    assert (addresses(), drive.item("held_claim").count) == (["10.0.0.99", "10.0.0.888"], 1)
    workspace.review.undo(first)
    assert (addresses(), drive.item("held_claim").count) == ([None, None], 3)


def test_a_header_that_no_table_has_draws_a_warning(drive, workspace):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    assert "No table" in workspace.review.set_column("Nope", "ip", dry_run=True).warnings[0]
    effect = workspace.review.set_column("Owner team", "ignore", dry_run=True)
    assert not effect.warnings and "- Team webteam" in effect.examples
