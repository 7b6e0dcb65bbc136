import re
import tomllib
from pathlib import Path

from opsgraph.ontology.load import core_ontology, parse_ontology

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_dependency_has_its_licence_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    required = project["dependencies"] + project["optional-dependencies"]["cluster"]
    listed = set(re.findall(r"[\w-]+", (ROOT / "docs/licences.md").read_text("utf-8")))
    assert {re.match(r"[\w-]+", line)[0] for line in required} - listed == set()


def test_the_core_ontology_passes_the_checks_that_commands_skip():
    assert parse_ontology("") == core_ontology()


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page.name, target)
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
        if not (page.parent / target).exists()
    ]
    assert links == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
