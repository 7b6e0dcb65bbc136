import io
import json
import unicodedata
from contextlib import redirect_stdout

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.text import Text

from opsgraph.cli.output import console, json_text, safe, say
from opsgraph.cli.sources import Sources
from opsgraph.cli.tables import print_table

quick = settings(derandomize=True, deadline=None, max_examples=150)


class Screen(io.StringIO):
    def isatty(self):
        return True

    def width(self):
        return max(map(cell_len, Text.from_ansi(self.getvalue()).plain.split("\n")))


@quick
@given(st.text(st.characters(max_codepoint=0xAF) | st.sampled_from("가\u202e\udc80")))
def test_no_control_character_is_printed_and_json_loses_nothing(text):
    for printed in (safe(text), json_text(text)):
        categories = {unicodedata.category(c) for c in printed if c not in "\n\t\xad"}
        assert not categories & {"Cc", "Cf", "Cs"}
    assert json.loads(json_text(text)) == text


@quick
@given(st.text("가a[/] \n\t", max_size=300), st.integers(0, 14), st.integers(0, 22))
def test_wrapping_keeps_every_letter_within_the_width(text, indent, hang):
    with redirect_stdout(Screen()) as screen:
        console(screen).width = 80
        say(text, indent=indent, hang=hang)
    assert "".join(screen.getvalue().split()) == "".join(text.split())
    assert screen.width() <= 80


@quick
@given(st.integers(1, 12), st.lists(st.sampled_from(["Q.ORD.CREATE", "서버현황"]), max_size=9))
def test_a_table_of_any_width_fits_and_breaks_no_name(columns, words):
    with redirect_stdout(Screen()) as screen:
        console(screen).width = 80
        print_table(["name"] * columns, [[" ".join(words)] * columns])
    assert screen.width() <= 80
    assert all(screen.getvalue().count(word) == words.count(word) * columns for word in words)


def test_a_file_name_stands_for_a_document_only_if_it_is_unique():
    sources = Sources(["/a/hosts.xlsx", "/b/hosts.xlsx", "/b/teams.xlsx"])
    assert sources.name("/a/hosts.xlsx") == "/a/hosts.xlsx"
    assert sources.name("/b/teams.xlsx") == "teams.xlsx"
