import pytest

from opsgraph.normalize.numerals import in_digits
from opsgraph.ontology.load import core_ontology

CHECKS = core_ontology().checks


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("twenty-four cores", "24 cores"),
        ("sixty four gb", "64 gb"),
        ("an eight-core host", "an 8-core host"),
        ("within half an hour", "within 0.5 hour"),
        ("열여섯 개", "16 개"),
        ("두 시간", "2 시간"),
    ],
)
def test_a_number_in_words_is_read_before_a_unit(words, digits):
    assert in_digits(words, CHECKS) == digits


@pytest.mark.parametrize(
    "text",
    [
        *("one of our hosts", "one power supply", "dual cpu", "이 시간", "삼십일", "네"),
        *("two to four hours", "one or two hours", "one twenty eight gb", "two hundred six gb"),
    ],
)
def test_other_words_and_parts_of_longer_numbers_stay(text):
    assert in_digits(text, CHECKS) == text
