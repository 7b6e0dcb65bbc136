"""What a user's query may say. The engines' own read-only modes stand behind this check."""

from opsgraph.errors import QueryError
from opsgraph.graph import aggregates
from opsgraph.graph.tokens import Tokens, words

_FIRST_WORDS = words("MATCH OPTIONAL WITH UNWIND RETURN CALL")
_WRITES = words("CREATE INSERT MERGE SET REMOVE DELETE DETACH NODETACH FOREACH DROP")
_ADMINISTRATION = words("USE SHOW TERMINATE")
TEMPORAL = words("date datetime localdatetime localtime time")
# Neo4j's built-in functions. Plug-ins and the embedded engine's extras can reach further.
_FUNCTIONS = (aggregates.AGGREGATES | TEMPORAL) | words(
    """abs acos all allshortestpaths any asin atan atan2 btrim ceil char_length character_length
    coalesce cos cot degrees duration e elementid endnode exists exp floor haversin head id isempty
    isnan keys labels last left length log log10 lower ltrim nodes none normalize nullif pi point
    properties radians rand randomuuid range reduce relationships replace reverse right round rtrim
    shortestpath sign sin single size split sqrt startnode substring tail tan timestamp toboolean
    tobooleanlist tobooleanornull tofloat tofloatlist tofloatornull tointeger tointegerlist
    tointegerornull tolower tostring tostringlist tostringornull toupper trim type upper valuetype
    duration.between duration.indays duration.inmonths duration.inseconds datetime.fromepoch
    datetime.fromepochmillis point.distance point.withinbbox"""
)
_FUNCTIONS |= {
    f"{kind}.{variant}"
    for kind in TEMPORAL
    for variant in ("truncate", "realtime", "statement", "transaction")
}
_KEYWORDS_BEFORE_BRACKETS = words(
    """match where with unwind return call distinct and or xor not in contains case when then else
    by skip offset limit union shortest path paths group groups from leading trailing both"""
)


def check(tokens: Tokens) -> None:
    """Raise unless the query is one statement that only reads the graph and is answered right."""
    for index in range(len(tokens)):
        _check_clause(tokens, index)
    if tokens.at(0).text.upper() not in _FIRST_WORDS:
        raise QueryError(
            "A query starts with MATCH, OPTIONAL MATCH, WITH, UNWIND, RETURN or CALL { … }.",
            "For example: MATCH (n) RETURN n.name LIMIT 10",
        )
    for index in range(len(tokens)):
        _check_function(tokens, index)
    aggregates.check(tokens)
    if not any(tokens.keyword(index) == "RETURN" for index in tokens.level(0)):
        raise QueryError("The query returns nothing.", "Close its brackets and end it with RETURN.")


def _check_clause(tokens: Tokens, index: int) -> None:
    word, following = tokens.keyword(index), tokens.at(index + 1)
    if tokens[index].text == ";" and following.text:
        raise QueryError("A query is one statement.", "Run the statements one by one.")
    if (tokens[index].text.upper(), following.text.upper()) == ("LOAD", "CSV"):
        raise QueryError("LOAD CSV is not allowed: queries only read the graph.")
    if word == "CALL" and following.is_name:
        raise QueryError(
            "Procedures are not allowed: queries only read the graph.",
            "To see what it holds: MATCH (n) RETURN labels(n), count(*)",
        )
    returned = index + 1 + (tokens.keyword(index + 1) == "DISTINCT")
    if word == "RETURN" and tokens.text(returned, returned + 2) == "*,":
        raise QueryError(
            "Not every engine returns the columns that follow `RETURN *`.",
            "Name each column, or write: WITH *, … AS extra RETURN *",
        )
    is_clause = following.is_name or following.text == "("
    if is_clause and word in _WRITES | _ADMINISTRATION:
        raise QueryError(
            f"{word} is not allowed: queries only read the graph.",
            "The graph changes by import and review. If that is a name, put it in backticks.",
        )


def _check_function(tokens: Tokens, index: int) -> None:
    name = tokens.function(index)
    is_keyword = tokens[index].kind == "word" and name in _KEYWORDS_BEFORE_BRACKETS
    if name and not is_keyword and name not in _FUNCTIONS:
        raise QueryError(
            f"The function {name}() is unknown or not allowed.",
            "Queries may use Neo4j's built-in functions.",
        )
