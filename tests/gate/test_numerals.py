import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.ontology.load import core_ontology

CHECKS = core_ontology().checks


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("one hundred and twenty-eight gb", "128 gb"),
        ("two thousand five hundred", "2500"),
        ("half an hour", "0.5 hour"),
        ("오백오십만 원", "550만 원"),
        ("한 시간 삼십 분", "1 시간 30 분"),
    ],
)
def test_words_become_digits(text, figure):
    assert CHECKS.in_digits(text) == figure


@pytest.mark.parametrize(
    "text", ["often", "one two", "an apple", "dual", "네", "이사", "사원", "5천 원"]
)
def test_other_words_stay(text):
    assert CHECKS.in_digits(text) == text


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 9999))
def test_every_korean_number_is_read_back(number):
    places = zip(f"{number:04}", ("천", "백", "십", ""), strict=True)
    spelt = "".join(
        ("" if digit == "1" and place else " 일이삼사오육칠팔구"[int(digit)]) + place
        for digit, place in places
        if digit != "0"
    )
    assert CHECKS.in_digits(f"{spelt} 원") == f"{number} 원"
