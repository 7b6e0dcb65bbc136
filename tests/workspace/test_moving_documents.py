"""Decisions and questions that name a document, when it is copied, renamed or moved."""

import shutil
from pathlib import Path

from opsgraph import Answer
from tests.support.drive import HOSTS

OLD = [*HOSTS, ["old01", "10.0.0.7", 4, "Fax", "Web team"]]
BUSAN = [["Hostname", "IP", "Service"], ["web01", "10.9.9.9", "Kiosk"]]


def replace_old(drive):
    drive.workspace.review.decide(drive.item("replacement").id, Answer("replace", "new.xlsx"))


def test_a_replacement_covers_earlier_and_later_copies(drive):
    old = drive.sheet("old.xlsx", OLD)
    shutil.copy(old, drive.folder / "old2.xlsx")
    drive.sheet("new.xlsx", HOSTS)
    drive.load()
    replace_old(drive)
    assert "old01" not in drive.names("System") and drive.items("replacement") == []
    drive.load(shutil.copy(old, drive.folder / "archived.xlsx"))
    assert "old01" not in drive.names("System")


def test_the_replacement_question_follows_a_rename(drive):
    drive.sheet("old.xlsx", OLD)
    draft = drive.sheet("draft.xlsx", HOSTS)
    drive.load()
    drive.load(draft.rename(drive.folder / "new.xlsx"), replaces="draft.xlsx")
    replace_old(drive)
    assert "old01" not in drive.names("System")


def test_decisions_follow_a_renamed_version(drive, workspace):
    drive.sheet("old.xlsx", OLD)
    drive.sheet("new.xlsx", HOSTS)
    drive.sheet("busan.xlsx", BUSAN)
    drive.load()
    replace_old(drive)
    split = workspace.review.split("web01", ["busan.xlsx"])
    drive.load(drive.sheet("newer.xlsx", HOSTS, "Revised"), replaces="new.xlsx")
    drive.load(drive.sheet("pusan.xlsx", BUSAN, "Revised"), replaces="busan.xlsx")
    assert drive.names("System") == ["db01", "web01", "web01", "web02"]
    workspace.review.undo(split.item)
    assert drive.names("System") == ["db01", "web01", "web02"]


def test_dismissed_questions_stay_dismissed_under_a_new_name(drive, workspace):
    people = [["Name", "Email"], *(["Dana Reed", f"dana{n}@example.com"] for n in (1, 2))]
    owned = [["Hostname", "IP", "Owner"], ["mq01", "10.0.1.1", "Dana Reed"]]
    drive.sheet("people.xlsx", people)
    drive.sheet("old.xlsx", OLD)
    files = [drive.sheet("new.xlsx", HOSTS), drive.sheet("owned.xlsx", owned)]
    drive.load()
    for cause in ("replacement", "namesake"):
        workspace.review.decide(drive.item(cause).id, Answer("dismiss"))
    for file in files:
        drive.load(file.rename(file.with_stem(f"team {file.stem}")), replaces=file.name)
    assert workspace.review.items() == []


def test_decisions_follow_files_that_move_to_another_folder(drive, workspace):
    files = [drive.sheet(*f) for f in (("old.xlsx", OLD), ("new.xlsx", HOSTS), ("b.xlsx", BUSAN))]
    drive.load()
    replace_old(drive)
    workspace.review.split("web01", ["b.xlsx"])
    (drive.folder / "2026").mkdir()
    for file in files:
        file.rename(drive.folder / "2026" / file.name)
    drive.load(prune=True)
    assert drive.names("System") == ["db01", "web01", "web01", "web02"]
    assert workspace.review.items() == []


def test_files_with_one_name_are_told_apart_in_the_choices(drive, workspace):
    (drive.folder / "2025").mkdir()
    drive.sheet("2025/hosts.xlsx", OLD)
    drive.sheet("hosts.xlsx", HOSTS)
    drive.load()
    first, second, _ = workspace.review.item(drive.item("replacement").id).choices
    assert "2025" in first.label and first.label != second.label


def test_a_near_match_cites_the_same_documents_in_any_order(drive):
    for name, host, vendor in (("z", "a1", "가람"), ("b", "a2", "가람"), ("c", "a3", "(주)가람")):
        rows = [["Hostname", "IP", "Vendor"], [host, f"10.0.0.{host[1]}", vendor]]
        drive.load(drive.sheet(f"{name}.xlsx", rows))
    assert [Path(d).name for d in drive.item("near_match").documents] == ["b.xlsx", "c.xlsx"]
