import pytest

from opsgraph.errors import OntologyError
from tests.support.drive import HOSTS, exported

BAKERY = """\
extends: none
types:
  Recipe:
    aliases: [dish, 요리]
    properties:
      minutes: {kind: integer, aliases: [baking time]}
  Ingredient:
    aliases: [재료]
relationships:
  NEEDS:
    from: [Recipe]
    to: [Ingredient]
    aliases: [made from]
    impact: spreads
checks:
  fields:
    Recipe.minutes: {max: 300}
"""
calls = []


def not_blacklisted(address):
    calls.append(address)
    return "is on the block list" if address == "10.0.0.2" else None


def load(workspace, folder, text):
    (folder / "ontology.yaml").write_text(text, encoding="utf-8")
    return workspace.load_ontology(folder / "ontology.yaml")


def test_the_code_knows_no_domain(drive, workspace, tmp_path):
    load(workspace, tmp_path, BAKERY)
    drive.sheet("hosts.xlsx", HOSTS)
    drive.sheet(
        "recipes.xlsx",
        [
            ["Dish", "Baking time", "Made from"],
            ["Scone", 20, "Flour, Butter"],
            ["Rye", 900, "Flour"],
        ],
    )
    drive.load()
    assert drive.nodes("Recipe") == [{"name": "Rye"}, {"minutes": 20, "name": "Scone"}]
    assert [a.entity.name for a in workspace.impact("flour").affected] == ["Rye", "Scone"]
    assert drive.names("System") == [] and drive.item("untyped_table").documents[0].endswith(
        "hosts.xlsx"
    )
    workspace.load_ontology(None)
    assert len(drive.names("System")) == 3 and drive.names("Recipe") == []


def test_an_export_loads_back_as_it_was(drive, workspace, tmp_path):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    text, graph = workspace.export_ontology(), exported(workspace)
    load(workspace, tmp_path, text)
    assert workspace.export_ontology() == text and exported(workspace) == graph


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("types:\n  Pet:\n    colour: red\n", "line 3: types.Pet.colour: unknown key"),
        ("relationships:\n\n  EATS: {from: [Pet], to: [Team]}\n", "line 3: .*no type Pet"),
        ("types:\n  Pet: [a\n", "line 3"),
        ("types:\n  Pet: {}\ntypes:\n  Toy: {}\n", "line 3: `types:` stands twice"),
        (
            "types:\n  Pet: &p {aliases: [a]}\n  Toy: {<<: *p, aliases: [b]}\n  Pet: {}\n",
            "line 4: `Pet",
        ),
        ("- a\n", "line 1"),
    ],
)
def test_errors_name_the_line(workspace, tmp_path, text, message):
    with pytest.raises(OntologyError, match=message):
        load(workspace, tmp_path, text)


def test_a_master_list_holds_other_names(drive, workspace, tmp_path):
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    (tmp_path / "teams.txt").write_text("Web team\n", encoding="utf-8-sig")
    load(workspace, tmp_path, "checks:\n  fields:\n    Team.name: {file: teams.txt}\n")
    assert drive.names("Team") == ["Web team"] and drive.item("held_claim")


def test_a_python_rule_runs_once_for_each_value(drive, workspace, tmp_path):
    calls.clear()
    load(
        workspace,
        tmp_path,
        f"checks:\n  fields:\n    System.ip: {{function: '{__name__}:not_blacklisted'}}\n",
    )
    drive.load(drive.sheet("hosts.xlsx", HOSTS))
    workspace.rebuild()
    assert "ip" not in drive.node("System", "web02") and "ip" in drive.node("System", "web01")
    assert sorted(calls) == ["10.0.0.1", "10.0.0.2", "10.0.0.3"]
