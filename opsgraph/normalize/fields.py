"""The words that models use for the parts of a reply. Words for its subject are the ontology's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from opsgraph.ontology.vocabulary import term

Json = dict[str, Any]


class Field:
    """Spellings of one key, best first. Case, spaces and punctuation do not count."""

    def __init__(self, *patterns: str) -> None:
        compiled = [re.compile(pattern) for pattern in patterns]

        @lru_cache(maxsize=1024)
        def rank(key: str) -> int:
            word = term(key)
            return next((n for n, known in enumerate(compiled, 1) if known.fullmatch(word)), 0)

        self._rank = rank

    def __contains__(self, key: str) -> bool:
        return self._rank(key) > 0

    def keys_in(self, record: Json) -> list[str]:
        """Those of the record's keys that spell this field and hold something."""
        held = (key for key, value in record.items() if key in self and not is_empty(value))
        return sorted(held, key=self._rank)

    def of(self, record: Json) -> Any:
        return next((record[key] for key in self.keys_in(record)), None)


_FOUND = "(extracted|found|identified|named|all)?"
_LIST = "(list|목록)?"
_START = "(from|source|src|start|subject|subj|head|origin|출발|시작|주체|주어|출처|소스|원본)"
_END = "(to|target|tgt|dst|dest|destination|end|object|obj|tail|도착|끝|대상|객체|목적어|타[겟깃])"
_OF_END = "(node|entity|노드|엔티티|개체)?"

ENTITIES = Field(
    f"{_FOUND}(entity|entities|nodes?|vertices|objects|엔[티터]티들?|개체들?|노드){_LIST}"
)
RELATIONSHIPS = Field(
    f"{_FOUND}(relation(ship)?s?|rels|edges?|links|connections|triplet?s|관계들?|엣지|간선){_LIST}"
)
STATEMENTS = Field("statements")
WRAPPER = Field(
    "results?|data|output|response|answer|(knowledge)?graph|kg|extractions?|json|content|payload",
    "arguments|input|parameters|facts|claims|items|list|values|records|elements|names",
    "결과|데이터|출력|그래프|추출결과|목록",
)
REMARK = Field(
    "notes?|comments?|warnings?|summary|reason(ing)?|explanation|rationale|thoughts?|meta(data)?",
    "errors?|messages?|schema|비고|요약",
)

NAME = Field("name", "(entity|node|display|canonical|full)name|이름|명칭|성명|(엔티티|개체)명")
# These name an entity only if nothing above does.
STAND_IN_NAME = Field("entity|엔티티|개체|mention|text", "label", "title|제목", "value")
ID = Field("(entity|node|local|temp)?id|uid|uuid|ref|아이디")
TYPE = Field(
    "(entity|node)(type|label|class)",
    "types?",
    "labels?",
    "kind|class|category|유형|타입|종류|분류",
)
PROPERTIES = Field("propert(y|ies)|props|attributes|attrs|fields|속성")
KEY = Field("key|키", "property|attribute|field|name|k|속성|이름")
VALUE = Field("values?|값", "val|v")
UNIT = Field("units?|단위")
EVIDENCE = Field(
    "evidences?|quotes?|excerpt|citation|근거|증거|인용문?|원문",
    "(evidence|source|supporting)(text|quote|sentence|span)|sentence|snippet|근거문장",
)
CONFIDENCE = Field("confidence(score|level)?|conf|certainty|probability|신뢰도|확신도")

START = Field(f"{_START}{_OF_END}(name)?s?", f"{_START}{_OF_END}(id|ref)|(entity|node)[1a]|s")
END = Field(f"{_END}{_OF_END}(name)?s?", f"{_END}{_OF_END}(id|ref)|(entity|node)[2b]|o")
START_TYPE = Field(f"({_START}{_OF_END}|(entity|node)[1a])(type|label|kind|유형|타입)")
END_TYPE = Field(f"({_END}{_OF_END}|(entity|node)[2b])(type|label|kind|유형|타입)")
PREDICATE = Field(
    "(relation(ship)?|rel|edge|link)(type|name|label)?|predicate|verb|관계(유형|타입|명)?|술어|p",
    "type|유형|타입",
    "label|kind|종류",
    "name",
)
OWNER = Field("entity(name|id)?|node|subject|name")  # of a property that is listed apart
IS_A = Field("isa|instanceof|(rdf|has|entity)?type")


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str | list | dict) and not value)


def is_scalar(value: Any) -> bool:
    return isinstance(value, str | int | float)


def each(value: Any) -> Iterator[Any]:
    """What a value holds, whether it is one thing, a list, or lists in a list."""
    if isinstance(value, list):
        for inner in value:
            yield from each(inner)
    elif not is_empty(value):
        yield value


def support(record: Json) -> Json:
    """A record's evidence and confidence under those names, to hand on to what it holds."""
    found = {"evidence": EVIDENCE.of(record), "confidence": CONFIDENCE.of(record)}
    return {key: value for key, value in found.items() if value is not None}


def is_support(key: str) -> bool:
    return key in EVIDENCE or key in CONFIDENCE


def supported(record: Json, inherited: Json) -> Json:
    """The record with its own evidence and confidence, or else those of what holds it."""
    rest = {key: value for key, value in record.items() if not is_support(key)}
    return rest | inherited | support(record)


def opened(record: Json) -> Json:
    """The record with the keys of its `properties` map beside its own."""
    inner = PROPERTIES.of(record)
    return inner | record if isinstance(inner, dict) else record
