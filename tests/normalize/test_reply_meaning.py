"""What normalising must keep, must leave out, and must not make up."""

import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opsgraph.claims import Mention
from opsgraph.normalize import _normalize_entity_items, _normalize_entity_keys, _sanitize_props
from opsgraph.normalize.notes import Omission
from tests.support.replies import facts, normalized

# Replies of HuggingFaceTB/SmolLM2-360M-Instruct, as it gave them.
SMALL_MODEL = Path(__file__).with_name("data") / "small-model-replies.jsonl"
WHOLE = json.dumps({"entities": {"System": [{"name": "web01", "evidence": 'It is "up" }]}.'}]}})


def host(**props):
    return {"System": [{"name": "web01", **props}]}


def item(reply):
    [[found]] = normalized(reply).extraction.entities.values()
    return found


def link(**edge):
    [found] = normalized({"relationships": [edge]}).extraction.relationships
    return found


def test_the_three_layers_stand_alone():
    keyed = _normalize_entity_keys({"systems": ["a"], "entities": {"services": ["b"]}})
    assert keyed == {"entities": {"System": ["a"], "Service": ["b"]}, "relationships": []}
    for value in ("a", ["a"], {"name": "a"}):
        assert _normalize_entity_items(value) == [{"name": "a"}]
    props = {"properties": {"type": "WAS"}, "role": ["a", "b"], "m": {"k": {"deep": 1}}, "n": 5}
    assert _sanitize_props(props) == {"type": "WAS", "role": "a, b", "n": 5}


@pytest.mark.parametrize(
    "reply",
    [
        *("{}", "[]", "```json\n{}\n```", '{"statements": []}', '{"systems": []}'),
        '{"entities": null, "relationships": null, "note": "Nothing here."}',
        '{"entities": {"System": ["..."]}, "relationships": "none"}',
    ],
)
def test_found_nothing(reply):
    assert facts(reply) == set()


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        *((text, "not_json") for text in ("", "null", "42", '"no"', "I cannot {} do [this].")),
        ('{"answer": 42}', "other_json"),
        ('{"error": {"type": "overloaded_error", "message": "Try later"}}', "other_json"),
        ('{"status": "failed", "host": null}', "other_json"),
        ('["web01", "web02"]', "other_json"),
        ('{"entities": 42}', "other_json"),
        ('{"entities": {"System": [{"ip": "10.0.0.5"}]}}', "other_json"),
        ('{"type": "object", "properties": {"entities": {"type": "array"}}}', "other_json"),
        ("<think>The host is", "cut_off"),
        (WHOLE + '\n{"relationships": [', "cut_off"),
        pytest.param("[" * 100_000, "cut_off", id="brackets"),
        pytest.param(" " * 3_000_000, "too_large", id="huge"),
    ],
)
def test_rejected(reply, code):
    outcome = normalized(reply)
    assert (outcome.rejection.code, outcome.extraction) == (code, None)


def test_no_beginning_of_a_reply_is_accepted():
    assert [n for n in range(len(WHOLE)) if not normalized(WHOLE[:n]).rejection] == []
    assert item(WHOLE).evidence.quote == 'It is "up" }]}.'


@pytest.mark.parametrize("comma", ["", ","])
@pytest.mark.parametrize(
    "written", ["2.10", "007", "1e999", "9" * 5000, "18000", "18,000", "true"], ids=len
)
def test_a_value_stays_as_written(written, comma):
    [value] = item(f'{{"System": [{{"name": "web01", "x": {written}{comma}}}]}}').values
    assert value.text == written


@pytest.mark.parametrize("bad", ["NaN", "-Infinity", "[" * 5000 + "1" + "]" * 5000], ids=len)
def test_one_bad_value_costs_only_itself(bad):
    reply = f'{{"System": [{{"name": "web01", "x": {bad}, "os": "AIX"}}]}}'
    assert facts(reply) == {"System web01", "System web01 os=AIX"}
    assert len(normalized(reply).omissions) == 1


def test_nul_and_lone_surrogates_do_not_survive():
    found = item(r'{"System": [{"name": "web\u000001", "k\ud800": "a\udc00", "quote": "\ud800"}]}')
    assert (found.name, found.values[0].text) == ("web01", "a\ufffd")
    assert msgspec.json.encode(found)


def test_reserved_keys_are_made_harmless():
    found = item(host(_disputed="a", **{"@rid": "b", "__": "c", "_name": "d", "@ _x": "e"}))
    assert found.name == "web01"
    assert {value.key: value.text for value in found.values} == {
        "disputed": "a",
        "rid": "b",
        "x": "e",
    }


def test_a_nested_value_never_takes_the_place_of_the_items_own():
    found = facts(host(console={"ip": "10.9.9.9"}, ip="10.0.0.5", twin={"name": "b", "os": "AIX"}))
    assert {fact.removeprefix("System web01") for fact in found} == {
        *("", " ip=10.0.0.5", " console_ip=10.9.9.9", " twin=b", " twin_os=AIX")
    }


def test_a_value_keeps_its_own_unit_quote_and_confidence():
    memory = {"value": 512, "unit": "MB", "evidence": "It has 512 MB.", "confidence": "60%"}
    [value] = item(host(memory=memory, evidence="web01 is small.")).values
    assert (value.key, value.text, value.confidence) == ("memory_gb", "512 MB", 0.6)
    assert value.evidence.quote == "It has 512 MB."


def test_a_key_in_many_pairs_is_one_joined_value():
    [value] = item(host(properties=[{"key": "port", "value": n} for n in range(2000)])).values
    assert value.text == ", ".join(map(str, range(2000)))


def test_a_repeated_key_loses_nothing():
    reply = '{"entities": {"System": {"name": "a1"}, "System": {"name": "b1"}}}'
    assert facts(reply) == {"System a1", "System b1"}


@pytest.mark.parametrize(
    ("stated", "read"),
    [
        *((stated, 0.95) for stated in (0.95, 95, "95%", "0.95", "0,95", "９５ ％", "HIGH")),
        *((0, 0.0), (1, 1.0), (-1, 0.0), ("3/5", 0.6), ("low", 0.3), (False, 0.3), (1e-5, 1e-5)),
        *((stated, None) for stated in (None, "", "n/a", 950, float("nan"))),
        *(("fairly low", 0.3), ("not certain", 0.3), ("medium-high", 0.6), ("very high", 0.95)),
        ("0.4 (a guess)", 0.4),
        ({"score": 0.4}, 0.4),
    ],
)
def test_confidence(stated, read):
    assert item(host(confidence=stated)).confidence == read


def test_unknown_words_keep_their_spelling():
    reply = {
        "BadgeReaders": [{"name": "gate1"}],
        "edges": [{"from": "gate1", "type": "stands beside", "to": "x1", "to_type": "Door"}],
    }
    assert "BadgeReaders gate1 stands beside Door x1" in facts(reply)


def test_an_untyped_end_takes_the_candidates_of_its_relationship():
    found = link(type="RUNS_ON", source="Billing", target="web01")
    assert found.end == Mention("web01", ("System",))
    assert {"Service", "Database"} <= set(found.start.types)
    assert found.start.label == "RUNS_ON (from)"


def test_an_edge_that_fits_both_ways_or_neither_is_not_turned():
    both = link(type="FAILS_OVER_TO", source="a1", target="b1")
    neither = link(type="RUNS_ON", source="a", source_type="Team", target="b", target_type="Person")
    assert (both.start.name, neither.start) == ("a1", Mention("a", ("Team",)))


def test_an_edge_with_no_type_is_not_guessed():
    outcome = normalized(host() | {"Service": ["B"], "edges": [{"from": "B", "to": "web01"}]})
    assert outcome.extraction.relationships == []
    assert [omission.code for omission in outcome.omissions] == ["no_type"]


def test_what_else_an_edge_carries_is_recorded_as_left_out():
    edge = {"type": "RUNS_ON", "from": "a", "to": "b", "properties": {"port": 80, "quote": "q"}}
    outcome = normalized({"relationships": [edge]})
    assert outcome.extraction.relationships[0].evidence.quote == "q"
    assert outcome.omissions == (Omission("link_property", "['port']"),)


def test_a_host_stated_twice_keeps_each_statement_apart():
    hosts = [{"name": "web01", "os": "AIX", "quote": "a"}, {"name": "web01", "role": "b"}]
    assert len(normalized({"systems": hosts}).extraction.entities["System"]) == 2


def test_a_name_wins_over_an_id():
    reply = {
        "systems": [{"id": "web02", "name": "web01"}, {"id": "x", "name": "web02"}],
        "edges": [{"from": "B", "from_type": "Service", "type": "RUNS_ON", "to": "web02"}],
    }
    assert "Service B RUNS_ON System web02" in facts(reply)


def test_an_invoice_stated_in_parts_is_one_item_and_its_lines_stay_apart():
    line = {"type": "LineItem", "name": "Cable", "amount": 5}
    statements = [
        {"quote": quote, "entities": [{"type": "Invoice", "name": "I-1", key: 9}, line]}
        for quote, key in (("first", "subtotal"), ("second", "total"))
    ]
    entities = normalized({"statements": statements}).extraction.entities
    [invoice] = entities["Invoice"]
    quotes = {value.key: (value.evidence or invoice.evidence).quote for value in invoice.values}
    assert quotes == {"subtotal": "first", "total": "second"}
    assert len(entities["LineItem"]) == 2


@pytest.mark.parametrize(("key", "name"), [("line_items", "name"), ("items", "description")])
def test_lines_inside_an_invoice_are_linked_to_it(key, name):
    found = facts({"invoice": {"number": "I-1", key: [{name: "Cable", "amount": 5}]}})
    assert {"Invoice I-1 HAS_ITEM LineItem Cable", "LineItem Cable amount=5"} <= found


def test_an_entity_under_a_key_that_would_head_a_column_is_linked():
    found = facts(host(owner={"name": "Dana", "type": "Person", "phone": "555"}))
    assert {"System web01 MANAGED_BY Person Dana", "Person Dana phone=555"} <= found


@pytest.mark.parametrize("key", ["group", "owner", "location", "server"])
def test_text_under_an_undeclared_key_stays_a_property(key):
    assert facts(host(properties={key: "x1"})) == {"System web01", f"System web01 {key}=x1"}


def test_namesakes_stay_apart():
    people = [{"name": "Kim", "email": f"{user}@example.com"} for user in "ab"]
    assert len(normalized({"people": people}).extraction.entities["Person"]) == 2


def check(outcome):
    assert (outcome.extraction is None) != (outcome.rejection is None)
    assert b"\\u0000" not in msgspec.json.encode(outcome).replace(b"\\\\", b"")
    for type_, items in (outcome.extraction.entities if outcome.extraction else {}).items():
        assert type_
        for found in items:
            assert any(map(str.isalnum, found.name))
            assert found.confidence is None or 0 <= found.confidence <= 1
            assert all(value.text and value.key[0] not in "_@" for value in found.values)


def test_a_small_models_replies_are_read_or_rejected():
    lines = SMALL_MODEL.read_text(encoding="utf-8").splitlines()
    outcomes = [normalized(json.loads(line)["reply"]) for line in lines]
    for outcome in outcomes:
        check(outcome)
    assert len(outcomes) == 30
    assert sum(outcome.extraction is not None for outcome in outcomes) >= 20


WORDS = st.sampled_from(
    "entities relationships statements System Service servers name id type label from to "  # noqa: SIM905
    "from_type source RUNS_ON hosts properties key value unit evidence confidence ip data items "
    "web01 ... _x @y 이름 \0 \ud800 a->b System:a".split()
)
TREES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(WORDS, inner, max_size=5),
    max_leaves=25,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TREES, TREES, TREES)
def test_any_json_is_read_or_rejected(first, second, third):
    check(normalized(json.dumps(first)))
    reply = {"entities": second, "systems": [{"name": "a1", "x": first}], "relationships": third}
    assert "System a1" in facts(json.dumps(reply))
    check(normalized(json.dumps(reply)))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, len(WHOLE)), st.integers(0, 5), st.text("{}[]\"'\\,:/*#\n a1\0", max_size=6))
def test_any_damaged_text_is_read_or_rejected(position, removed, added):
    check(normalized(WHOLE[:position] + added + WHOLE[position + removed :]))
