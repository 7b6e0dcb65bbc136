from opsgraph import Workspace
from opsgraph.pipeline import feeding
from tests.support.drive import HOSTS, Drive
from tests.support.model_server import ModelServer


def test_removing_most_of_the_graph_refills_it_with_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(feeding, "MANY_REMOVALS", 20)
    with ModelServer() as model, Workspace(tmp_path / "home") as workspace:
        drive = Drive(tmp_path / "drive", workspace, model)
        drive.sheet("hosts.xlsx", HOSTS)
        drive.sheet("many.xlsx", [["Hostname", "Service"], *([f"n{n}", "Shop"] for n in range(30))])
        drive.load()
        workspace.remove("many.xlsx")
        assert drive.edges("RUNS_ON") == [("Ledger", "db01"), ("Shop", "web01"), ("Shop", "web02")]
        assert not workspace.status().graph_is_behind
