"""Secrets within a text: `password: …`, connection strings, `ID/PW` pairs, private keys."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from opsgraph.document import MASK
from opsgraph.text import clean

Span = tuple[int, int]

# An English word may end a compound (`db_password`, `UserPassword`) but not another word (`upwd`).
_ENGLISH_START = r"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))"
_SHORTEST_COMPOUND_ENDING = 6  # `PGPASSWORD` names a secret; `OLDPWD` need not
_QUALIFIER = (
    r"(?:[ _-]?(?:\d{1,2}(?!\w)|(?:access[ _-]?)?key|value|hash|string|값|키))?"
    r"(?:\s?[(\[](?P<note>[^()\[\]\n:=]{1,30})[)\]])?"
    r"(?: (?:for|of)(?: (?!is |was |to )[\w.@-]{1,40}){1,3})?"
)
_QUOTED = r"\"[^\"\n]{1,200}\"|'[^'\n]{1,200}'|“[^”\n]{1,200}”|‘[^’\n]{1,200}’|\{[^{}\n]{1,200}\}"
_QUOTES = "\"'“”‘’"
_SIGN = r"[\"'”)\]]?[ \t]*(?:=>|:=|[:：=＝])"
_VERB = r"[은는이가을를]|[ \t]*(?:->|[-–→])|(?: is| was| has been)?(?: \w+)? to| is| was| as"
_PAIR_NAME = re.compile(r"\w ?[/·&] ?\Z")  # the `ID/` of `ID/PW`
_PAIR = re.compile(rf"(?:{_SIGN}|\)?[은는]?)[\s(]*[\w.@\\-]{{1,64}}[ \t]*[/|,:][ \t]*([!-~]+)")
_TAGGED = re.compile(r">([^<]+)</")
_STATED = re.compile(rf"{_SIGN}(?:[ \t]*|\s*(?=[^\s:：]+[ \t]*(?:\n|\Z)))({_QUOTED}|\S+)")
_MENTIONED = re.compile(rf"(?:(?:{_VERB})\s*|\s+)({_QUOTED}|[!-~]+)", re.IGNORECASE)
# One word that ends the clause is the secret itself, unless it describes one.
_DECLARED = re.compile(
    r" is (?:now |still )?([a-z]+)(?=[.,;)]|[ \t]*(?:\n|\Z))"
    r"|[은는] ?([^\W\d_]+?) ?(?:입니다|이다|이며|이고|예요|임)(?!\w)",
    re.IGNORECASE,
)
_DESCRIPTION = re.compile(
    r"\w+(?:ed|ing|ble|ive|ory|ary|ial|ent|al)|(?:in|un)?(?:valid|known|set|safe|secure|correct)"
    r"|wrong|weak|strong|long|short|blank|empty|secret|private|public|lost|stolen|hidden|unique"
    r"|random|old|new|stale|due|fine|ok|enough|here|there|below|above|elsewhere|what|shown|given|sent"
    r"|\w*(?:필수|비밀|기밀|대외비|공란|공개|동일|별도|예정|대상|금지|사항|정보|무엇|[것중용적뿐])",
    re.IGNORECASE,
)
_REST_OF_CLAUSE = re.compile(r"(?:[ \t]+[^\s,;]+){1,4}")
_PASSPHRASE = re.compile(r"[a-z]+(?: [a-z]+){2,7}$", re.MULTILINE)
_WORD = re.compile(r"(\S+)")
_TAIL = re.compile(
    r"[;&,][\w ]{1,30}=|[;,.)\"']{1,3}\Z|(?<=[!-~])(?:입니다|이다|이며|이고|으?로|[을를임])\W*\Z"
)
_SENTENCE_OPENING = re.compile(
    "an?|the|see|ask|in|at|on|as|if|is|it|to|used?|must|should|will|contact|same|stored|kept|not"
    "|please|enter|your|this|provided|default|set"
)
# Forms that hold a secret without naming one, each with a sign that is quick to look for.
_UNNAMED = {
    "://": r"://[^\s:/@]{0,100}:(?!\d+[/?])(\S{1,200})@(?=[\w\[])",
    "jdbc:oracle:": r"jdbc:oracle:\w+:\w+/([^\s@]+)",
    "sqlplus ": r"sqlplus (?:-\w+ )*\w+/([^\s@]+)",
    "mysql": r"\bmysql\w* [^\n]{0,200}?(?<= )(?-i:-p)(\S+)",
    "sshpass": r"sshpass -p ?(\S+)",
    "curl ": r"curl [^\n]{0,200}?(?:-u|--user) [\"']?[^\s:]+:([^\s\"']+)",
    "identified by": rf"identified by ({_QUOTED}|\S*[\d_#$!]\S*)",
    "authorization": r"authorization[\"']?: *[\"']?(?:bearer|basic) +([\w.~+/=-]{8,})",
    "private key-": r"(?s)private key-----\s*([a-z0-9+/].*?)(?:\s*-----end|\Z)",
}
_NO_SECRET = re.compile(
    r"\W*|(?:n/?a|none|null|yes|no|y|n|o|x|true|false|tbd|required|optional|string)\W*|\[masked\].*",
    re.IGNORECASE,
)
_EVERYDAY_VALUE = re.compile(
    r"\d{1,3}(?:\.\d{1,3}){3}(?:[/:]\d+)?|\d{4}[-./]\d\d?[-./]\d\d?\.?|\d{2,3}-\d{3,4}-\d{4}"
    r"|[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}|\w+://[^@]*|\d+-[a-z]+|v?\d+(?:\.\d+)+"
)


def looks_secret(word: str) -> bool:
    """A word that no label or sentence would hold, and that is no address or date."""
    word = word.strip(".,;:()[]\"'“”‘’")
    if len(word) < 4 or not word.isascii() or " " in word or _EVERYDAY_VALUE.fullmatch(word):
        return False
    return bool(re.search(r"\d|[!@#$%^&*+=~]", word)) and any(map(str.isalnum, word))


def is_placeholder(text: str) -> bool:
    return bool(_NO_SECRET.fullmatch(text))


class SecretWords:
    """Finds secrets by the words that name them."""

    def __init__(self, words: Sequence[str]) -> None:
        words = sorted({word.strip().lower() for word in words} - {""}, key=len, reverse=True)
        self._signs = {word for word in words if word.isascii() and " " not in word}
        self._spaced_signs = {_squeezed(word) for word in words if word not in self._signs}
        self._signs.update(_UNNAMED)
        any_word = "|".join(map(_word_pattern, words)) or "(?!)"
        name = rf"(?:{any_word}){_QUALIFIER}"
        self._name = re.compile(rf"{name}(?![a-z])", re.IGNORECASE)
        self._label = re.compile(rf"{name}(?:\s*(?:[/&,·]|및|and)[^:=]{{1,20}})?[\s:：=*]*\Z", re.I)

    def _may_hold_secret(self, lowered: str) -> bool:
        return any(sign in text for sign, text in self._searches(lowered))

    def _searches(self, lowered: str) -> Iterator[tuple[str, str]]:
        """Plain searches, far quicker than a pattern, of which one hits if there is a secret."""
        yield from zip(self._signs, repeat(lowered))
        yield from zip(self._spaced_signs, repeat(_squeezed(lowered)))

    def suspects(self, texts: list[str]) -> set[str]:
        """Those of many texts that deserve a closer look, found by searching them all at once."""
        found = set()
        for sign, joined in self._searches(clean("\0".join(texts)).lower()):
            index = at = 0
            while (hit := joined.find(sign, at)) >= 0:
                index += joined.count("\0", at, hit)
                found.add(texts[index])
                at = end if (end := joined.find("\0", hit)) >= 0 else len(joined)
        return found

    def names_secret(self, text: str) -> bool:
        return MASK in text or bool(self._name.search(text))

    def is_label(self, text: str) -> bool:
        """`DB password` and `ID/PW` name a secret; `password policy` and `암호화` do not."""
        text = clean(text)
        if len(text) > 60 or len(text.split()) > 6 or re.search(r"[:：=]\s*\w", text):
            return False
        return bool(self._label.search(text) or self._label.search(_first_bracket(text)))

    def mask(self, text: str) -> str:
        lowered = text.lower()
        if not self._may_hold_secret(lowered):
            return text
        edges = [0, *chain.from_iterable(_without_overlaps(self._spans(text, lowered))), len(text)]
        return MASK.join(
            text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)
        )

    def _spans(self, text: str, lowered: str) -> Iterator[Span]:
        for sign, pattern in _UNNAMED.items():
            if sign in lowered:
                yield from (found.span(1) for found in re.finditer(pattern, text, re.IGNORECASE))
        masked_to = 0
        for name in self._name.finditer(text):
            for span in _secrets_after(text, name) if name.end() >= masked_to else ():
                masked_to = span[1]
                yield span
            if name["note"] and looks_secret(name["note"]):  # PW(x1!y2)
                yield name.span("note")


def _squeezed(text: str) -> str:
    for gap in " \n\t\xa0\u3000_-":
        text = text.replace(gap, "")
    return text


def _word_pattern(word: str) -> str:
    if not word.isascii():  # forms space their labels out: 비 밀 번 호
        return r"\s{0,3}".join(map(re.escape, word.replace(" ", "")))
    pattern = r"[\s_-]?".join(map(re.escape, word.split()))
    return (pattern if len(word) >= _SHORTEST_COMPOUND_ENDING else _ENGLISH_START + pattern) + "s?"


def _first_bracket(text: str) -> str:
    """`계정(ID/PW)` says in brackets what it holds."""
    found = re.search(r"[(\[]([^()\[\]]{1,12})[)\]]", text)
    return found[1] if found else ""


def _secrets_after(text: str, name: re.Match[str]) -> Iterator[Span]:
    """What follows a secret's name is the secret if the form says so, or if it looks like one."""
    before = text[max(name.start() - 30, 0) : name.start()]
    if _PAIR_NAME.search(before) and (pair := _PAIR.match(text, name.end())):
        yield _trimmed(pair)
    elif re.search(r"<[\w:-]*\Z", before) and (tagged := _TAGGED.match(text, name.end())):
        yield tagged.span(1)
    elif stated := _STATED.match(text, name.end()):
        yield from _stated_secrets(stated)
    elif (said := _DECLARED.match(text, name.end())) and said.lastindex:
        if not (_DESCRIPTION.fullmatch(word := said[said.lastindex]) or is_placeholder(word)):
            yield said.span(said.lastindex)
    elif found := _MENTIONED.match(text, name.end()):
        is_option = re.search(r"--[\w-]*\Z", before) and not found[1].startswith("-")
        if is_option or found[1][0] in _QUOTES or looks_secret(found[1]):
            yield _trimmed(found)


def _stated_secrets(stated: re.Match[str]) -> Iterator[Span]:
    """In `password: ask the DBA` nothing is secret; in `password: default is x1!` one word is."""
    value, rest = stated[1], _REST_OF_CLAUSE.match(stated.string, stated.end())
    words = list(_WORD.finditer(stated.string, *rest.span())) if rest else []
    is_sentence = value.isalpha() and "=" not in stated[0] and bool(words)
    if value.isascii():
        is_sentence = is_sentence and bool(_SENTENCE_OPENING.fullmatch(value.lower()))
    if is_sentence:
        yield from (_trimmed(word) for word in words if looks_secret(word[1]))
    elif not is_placeholder(value):
        passphrase = _PASSPHRASE.match(stated.string, stated.start(1))
        yield passphrase.span() if passphrase else _trimmed(stated)


def _trimmed(found: re.Match[str]) -> Span:
    """Without its quotes, the fields after it in a connection string, or a Korean ending."""
    value, (start, end) = found[1], found.span(1)
    if len(value) > 2 and value[0] in _QUOTES and value[-1] in _QUOTES:
        return start + 1, end - 1
    tail = _TAIL.search(value, 1)
    return start, start + tail.start() if tail else end


def _without_overlaps(spans: Iterator[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
