import json

import pytest

from opsgraph.document import Document, Paragraph, Part
from opsgraph.importers.model.chunks import chunks_of
from opsgraph.importers.model.replay import layers, replay, usable
from opsgraph.importers.model.reply import Reply
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology

CONTEXT = Context(core_ontology())
FOUND = '{"systems": ["web01", "..."]}'


def chunks(*texts):
    blocks = tuple(Paragraph(0, f"paragraph {n}", text) for n, text in enumerate(texts, 1))
    return chunks_of(Document("word", (Part("section", "Hosts"),), blocks))


def replayed(listed, replies):
    return replay(listed, lambda keys: {k: replies[k] for k in keys if k in replies}, CONTEXT)


def test_a_chunk_with_no_reply_waits_and_is_wanted_once():
    listed = chunks("web01 is up.")
    result = replayed(listed * 2, {})
    assert [reading.state for reading in result.readings] == ["waiting", "waiting"]
    assert (result.wanted, result.extractions) == (listed, [])


def test_an_accepted_reply_gives_claims_and_its_notes():
    [chunk] = chunks("web01 is up.")
    reply = Reply(chunk.key, FOUND, "end_turn", prompt="v1")
    result = replayed([chunk], {chunk.key: reply})
    [reading], [extraction] = result.readings, result.extractions
    assert (reading.state, reading.where, reading.prompt) == ("accepted", "Hosts", "v1")
    assert {repair.code for repair in reading.repairs} == {"type_key", "item_shape"}
    assert [omission.code for omission in reading.omissions] == ["placeholder"]
    assert (extraction.source, extraction.blocks) == ("model", (0,))
    assert usable(reply)
    assert not result.wanted


def test_finding_nothing_is_accepted():
    [chunk] = chunks("Keep the kitchen tidy.")
    result = replayed([chunk], {chunk.key: Reply(chunk.key, '{"statements":[]}', "end_turn")})
    assert (result.readings[0].state, result.wanted) == ("accepted", [])


@pytest.mark.parametrize(
    ("text", "stop_reason", "reason"),
    [
        (FOUND, "refusal", "refusal"),
        (FOUND, "schema_enforcement_failed", "schema_enforcement_failed"),
        (FOUND, None, "no reason"),
        (FOUND, "max_tokens", "cut off"),
        (FOUND[:-1], "end_turn", "breaks off"),
        ("Sorry.", "end_turn", "no JSON"),
        ('{"answer": 42}', "end_turn", "no list of entities"),
    ],
)
def test_a_rejected_reply_gives_nothing_and_is_wanted_again(text, stop_reason, reason):
    [chunk] = chunks("web01 is up.")
    reply = Reply(chunk.key, text, stop_reason)
    result = replayed([chunk], {chunk.key: reply})
    assert (result.readings[0].state, result.wanted, result.extractions) == (
        "rejected",
        [chunk],
        [],
    )
    assert reason in result.readings[0].reason
    assert not usable(reply)


def test_cut_off_replies_lead_to_ever_smaller_chunks():
    listed, replies = chunks(*(f"web0{n} is up." for n in range(4))), {}
    while wanted := (result := replayed(listed, replies)).wanted:
        for chunk in wanted:
            reason = "max_tokens" if "\n" in chunk.text else "end_turn"
            replies[chunk.key] = Reply(chunk.key, FOUND, reason)
    assert [reading.state for reading in result.readings].count("split") == 3
    assert [extraction.blocks for extraction in result.extractions] == [(0,), (1,), (2,), (3,)]


def test_layers_show_each_step_as_json():
    text = '{"systems": {"name": "web01", "specs": {"memory": NaN, "os": ["a", "b"]}}}'
    shown = layers(Reply("k", text, "end_turn"), CONTEXT)
    assert list(shown["_normalize_entity_keys"]["entities"]) == ["System"]
    assert shown["_sanitize_props"] == {"System": [{"name": "web01", "os": "a, b"}]}
    assert json.loads(json.dumps(shown, allow_nan=False))["rejection"] is None
    assert layers(Reply("k", "", "refusal"), CONTEXT)["rejection"]["code"] == "stopped"
