"""Text as the keyword index holds it, and a query as the clauses to look for.

Terms are English stems, runs of digits, and overlapping pairs of Korean syllables, which find
a word whatever particle follows it. An identifier is the phrase of its pieces.
"""

import re
import string
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import Stemmer

from opsgraph.text import clean

MAX_CLAUSES = 64
MAX_TERM = 64  # characters; PostgreSQL refuses to index very long ones

_UNSPACED = "가-힣\u3040-\u30ff\u4e00-\u9fff"  # Hangul, kana and Chinese characters
_RUN = re.compile(r"([a-z]+|[^\x00-\x7f]+)")
_FOREIGN_WORD = re.compile(f"([{_UNSPACED}]+)|([^\\W{_UNSPACED}]+)")
_PIECE = re.compile("[a-z]+|[0-9]+|[가-힣]+")
_QUERY_WORD = re.compile(
    r"[a-z0-9]+(?:(?:[._:@-]|(?<=[0-9])[,/](?=[0-9]))[a-z0-9]+)*|[^\x00-\x7f]+"
)
_KOREAN_NAME = re.compile(
    r"[가-힣]{2,}[-_]?[0-9]{1,20}(?![0-9a-z.,:]|[가-힣]{1,2}\b(?<![은는이가을를의에]))"
)
# Amounts, years, dates and times say something about a thing, but do not name one.
_QUANTITY = re.compile(r"[0-9]+[a-z]*[0-9]?|[0-9]+(?:[,:/-][0-9]+)+|[0-9]+(?:\.[0-9]+){1,2}[a-z]*")
_SHORT_CODE = re.compile(r"[a-z]+[0-9][a-z]*|[a-z]+[.:][a-z]+")  # also words: k8s, ipv6, node.js
_HYPHENATED = re.compile(r"[0-9]{1,3}-?[a-z]+|[a-z]+(?:-[a-z]+)+|(?:[a-z]\.)+[a-z]")
_AMOUNT = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{3,14}")
_SIGNS = (string.punctuation + "".join(map(chr, [*range(32), 127]))).encode()
_BLANK_SIGNS = bytes.maketrans(_SIGNS, b" " * len(_SIGNS))

# Grammar, not subject matter. These count for little, but do count: "WAS" is also a server role.
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be been by can could did do does for from had has have how i if in
        is it its me much many my of on or our s should t that the their there this to was we were
        what when where which who whom why will with would you
        누가 누구 언제 어디 어떻게 어떤 무엇 얼마 얼마나 왜 뭐 하는 있는 되는 하나요 때 수 것""",
    )
)
_ENDING = re.compile(
    "(?:[하되했됐](?:나요|는지|는|면|기|여|고|다|던)|[합됩입]니다|인가요|에서[는의]?|에게|으로|부터|까지"
    "|[은는이가을를의에로와과도만한할된될해])$"
)
_MINOR = 0.15

_stemmer, _stemmer_lock = Stemmer.Stemmer("english", 0), threading.Lock()


@dataclass(frozen=True)
class Clause:
    """One thing that a query asks for."""

    phrases: tuple[str, ...]  # alternatives, each one or more terms in a row
    weight: float = 1
    # For a word of several pieces: where the text really has it, and has it to the letter.
    written: re.Pattern[str] | None = None
    exact: re.Pattern[str] | None = None
    identifier: bool = False  # names one thing, so passages that have it come first
    required: bool = False  # surely names one thing: if it is nowhere, nothing else will do


def fold(text: str) -> str:
    return clean(text).casefold()


def terms(folded: str) -> str:
    """The terms of folded text in their order, with one or more spaces between them."""
    pieces = _RUN.split(folded)
    pieces[1::2] = map(_run_terms, pieces[1::2])
    return " ".join(pieces).encode().translate(_BLANK_SIGNS).decode()


@lru_cache(maxsize=50_000)
def _run_terms(run: str) -> str:
    if run.isascii():
        with _stemmer_lock:
            return str(_stemmer.stemWord(run))
    words = _FOREIGN_WORD.findall(run)
    return " ".join(spaced or " ".join(_pairs(unspaced)) for unspaced, spaced in words)


def _pairs(word: str) -> list[str]:
    return [word[start : start + 2] for start in range(max(1, len(word) - 1))]


def parse_query(text: str) -> list[Clause]:
    clauses: dict[tuple[str, ...], Clause] = {}
    for clause in _clauses(fold(text)):
        if clause.phrases not in clauses or clauses[clause.phrases].weight < clause.weight:
            clauses[clause.phrases] = clause
    found = list(clauses.values())
    if any(clause.required for clause in found):  # then "P1" cannot stand in for "web99"
        found = [replace(clause, identifier=clause.required) for clause in found]
    return sorted(found, key=lambda c: (not c.identifier, -c.weight))[:MAX_CLAUSES]


def _clauses(folded: str) -> Iterator[Clause]:
    for name in _KOREAN_NAME.findall(folded):
        yield _compound(name, identifier=True, required=name[-2:].isdigit())
    for word in _QUERY_WORD.findall(folded):
        yield from _latin_clauses(word) if word.isascii() else _foreign_clauses(word)


def _phrase(word: str) -> str:
    return " ".join(terms(word).split()[:MAX_CLAUSES])


def _latin_clauses(word: str) -> list[Clause]:
    if word.isalpha():
        return [Clause((_phrase(word),), _MINOR if word in _FUNCTION_WORDS else 1)]
    if not _HYPHENATED.fullmatch(word):
        identifier = not _QUANTITY.fullmatch(word)
        return [_compound(word, identifier, identifier and not _SHORT_CODE.fullmatch(word))]
    # "30min" and "read-only" are ordinary words, which a document may well put another way.
    words = [piece for piece in _PIECE.findall(word) if piece.isalpha() and len(piece) > 2]
    return [_compound(word), *(Clause((_phrase(w),), 0.5) for w in words)]


def _compound(word: str, identifier: bool = False, required: bool = False) -> Clause:
    spellings = [word]
    if _AMOUNT.fullmatch(word):
        amount = int(word.replace(",", ""))
        spellings = [f"{amount}", f"{amount:,}"]
    loose = "|".join(map(_loose_pattern, spellings))
    exact = "|".join(map(re.escape, spellings))
    return Clause(
        phrases=tuple(map(_phrase, spellings)),
        written=re.compile(loose),
        exact=re.compile(f"(?<![a-z0-9])(?<![a-z0-9][._-])(?:{exact})(?![._-]?[a-z0-9])"),
        identifier=identifier,
        required=required,
    )


def _loose_pattern(word: str) -> str:
    """Matches "web-01" for "web01", but neither "web011" nor "1 2" for "1.2"."""
    pieces = _PIECE.findall(word)[:MAX_CLAUSES]
    pattern = "(?<![0-9])" if pieces[0].isdigit() else "(?<![a-z])"
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        pattern += piece
        if following:
            pattern += "[._:@,/-]" if (piece + following).isdigit() else "[._:@/ -]?"
    return pattern + ("(?![0-9])" if pieces[-1].isdigit() else "(?![a-z])")


def _foreign_clauses(run: str) -> list[Clause]:
    clauses = []
    for unspaced, spaced in _FOREIGN_WORD.findall(run):
        clauses += [Clause((spaced,))] if spaced else _syllable_clauses(unspaced)
    return clauses


def _syllable_clauses(word: str) -> list[Clause]:
    """A long word is no more important than a short one, and its ending hardly is."""
    stem = _ENDING.sub("", word)
    if not stem or word in _FUNCTION_WORDS or stem in _FUNCTION_WORDS:
        return [Clause((pair,), _MINOR) for pair in _pairs(word)]
    if len(stem) == 1 and stem != word:  # "팀이" is a word with a particle; "단가" is not
        return [Clause((word[:2],)), Clause((stem,), _MINOR)]
    in_stem = _pairs(stem)
    weight = len(in_stem) ** -0.5
    return [Clause((pair,), weight if pair in in_stem else _MINOR) for pair in _pairs(word)]
