"""One set of facts, in the many shapes that a model may give it. All replies are model-written."""

import json

import pytest

from tests.support.replies import facts, normalized

QUOTE = "Billing runs on web01, whose address is 10.0.0.5."
IP = "10.0.0.5"
HOST, SERVICE = {"name": "web01", "ip": IP}, {"name": "Billing"}
ENTITIES = {"System": [HOST], "Service": [SERVICE]}
FLAT = [HOST | {"type": "System"}, SERVICE | {"type": "Service"}]
BARE = {"from": "Billing", "to": "web01"}
EDGE = BARE | {"type": "RUNS_ON"}
TYPED_EDGE = EDGE | {"from_type": "Service", "to_type": "System"}
COMMON = {"entities": ENTITIES, "relationships": [TYPED_EDGE]}
TEXT = json.dumps(COMMON)
PAIRS = {"type": "System", "name": "web01", "properties": [{"key": "ip", "value": IP}]}
ASKED = {
    "statements": [
        {"quote": QUOTE, "entities": [PAIRS], "relationships": [TYPED_EDGE], "confidence": 0.9}
    ]
}
FACTS = {
    "Service Billing",
    "System web01",
    "System web01 ip=10.0.0.5",
    "Service Billing RUNS_ON System web01",
}

WHOLE_REPLIES = {
    "as asked": ASKED,
    "common format": COMMON,
    "statements alone": ASKED["statements"],
    "one statement": ASKED["statements"][0],
    "statements by another name": {"facts": ASKED["statements"]},
    "fenced": f"```json\n{TEXT}\n```",
    "prose around": f"Here's what I found [1] for {{you}}:\n{TEXT}\nThat's all [2].",
    "byte order mark": "\ufeff" + TEXT,
    "tags": f"<json>{TEXT}</json>",
    "thinking": f'<think>Say {{"systems": ["db9"]}} or {{"a": [</think>\n{TEXT}',
    "thinking with no opening tag": f'Maybe {{"systems": ["db9"]}}.</think>{TEXT}',
    "thinking, then a quoted word": f'<think>{{"systems": ["db9"]}}</think>The "facts": {TEXT}',
    "trailing commas": TEXT.replace("}]", "},]"),
    "single quotes": TEXT.replace('"', "'"),
    "curly quotes": TEXT.replace('{"', "{“").replace('":', "”:").replace(', "', ", “"),
    "python": repr(COMMON | {"ok": True, "error": None}),
    "bare keys": TEXT.replace('"name"', "name").replace('"entities"', "entities"),
    "comments": TEXT.replace('"System": ', '// it\'s a host }\n/* [ */ "System": '),
    "missing comma": TEXT.replace("}], ", "}]\n"),
    "one brace too many": TEXT + "}",
    "doubled braces": "{" + TEXT + "}",
    "unescaped quotes": TEXT.replace(
        '"ip"', '"evidence": "The "web01" host has a 27" screen", "ip"'
    ),
    "double-encoded": json.dumps(TEXT),
    "double-encoded part": {"entities": json.dumps(ENTITIES), "relationships": json.dumps([EDGE])},
    "content block": [{"type": "text", "text": TEXT}],
    "tool call": {"name": "extract", "arguments": TEXT},
    "typed tool call": {"type": "tool_use", "name": "extract", "input": COMMON},
    "two blocks": f"Entities:\n{json.dumps(ENTITIES)}\nLinks:\n```{json.dumps([EDGE])}```",
    "json lines": "\n".join(map(json.dumps, [*FLAT, EDGE])),
    "said twice": f"{TEXT}\n{TEXT}",
    "in a list": [COMMON],
    "wrappers": {"status": "ok", "data": {"whatever": COMMON}},
    "titled wrapper": {"type": "knowledge_graph", "name": "result", **COMMON},
    "titled plural keys": {"title": "Notes", "systems": [HOST], "relations": [EDGE], **ENTITIES},
    "remarks": COMMON | {"notes": ["All clear"], "metadata": {"name": "x.docx", "pages": 1}},
    "plural keys": {"systems": [HOST], "SERVICES": [SERVICE], "Relations": [EDGE]},
    "links inside entities": {"entities": ENTITIES | {"relationships": [EDGE]}},
    "links at the top by type": ENTITIES | {"runs_on": [BARE]},
    "mixed list": [*FLAT, EDGE],
    "tagged list": [FLAT[0] | {"kind": "entity"}, FLAT[1], BARE | {"relation": "RUNS_ON"}],
    "korean keys": {
        "엔티티": [
            {"유형": "서버", "이름": "web01", "속성": {"IP": IP}},
            {"유형": "서비스", "이름": "Billing"},
        ],
        "관계": [{"출발": "Billing", "관계": "RUNS_ON", "도착": "web01"}],
    },
    "ids": {
        "nodes": [
            {"id": 0, "labels": ["Entity", "System"], "properties": HOST},
            {"id": 1, "type": "Service", "label": "Billing"},
        ],
        "edges": [{"start_node_id": 1, "end_node_id": 0, "label": "RUNS_ON"}],
    },
    "ids as keys": {
        "entities": {"e1": FLAT[0], "e2": FLAT[1]},
        "links": [{"source": "e2", "target": "e1", "type": "RUNS_ON"}],
    },
    "ids as keys under types": {
        "entities": {"System": {"s1": HOST}, "Service": {"v1": SERVICE}},
        "links": [["v1", "RUNS_ON", "s1"]],
    },
    "cytoscape": {"elements": {"nodes": [{"data": n} for n in FLAT], "edges": [{"data": EDGE}]}},
    "triples": [
        ["Billing", "RUNS_ON", "web01"],
        ["web01", "ip", IP],
        ["Billing", "is a", "Service"],
    ],
    "triples, a value first": [
        ["web01", "ip", IP],
        ["Billing", "RUNS_ON", "web01"],
        ["Billing", "type", "Service"],
    ],
    "triples as records": {
        "triples": [
            {
                "subject": "Billing",
                "subject_type": "Service",
                "predicate": "runs on",
                "object": "web01",
            },
            {"subject": "web01", "predicate": "IP address", "object": IP},
        ]
    },
    "head and tail": [
        {"head": "Billing", "head_type": "Service", "relation": "RUNS_ON", "tail": "web01"},
        {
            "head": "web01",
            "head_type": "System",
            "relation": "has_ip",
            "tail": IP,
            "tail_type": "IP",
        },
    ],
    "entity, attribute and value": {
        **COMMON,
        "entities": {"System": ["web01"]},
        "attributes": [{"entity": "web01", "key": "ip", "value": IP}],
    },
    "ends written in full": {"edges": [{"source": FLAT[1], "type": "RUNS_ON", "target": FLAT[0]}]},
    "link as a property": {"systems": [HOST], "services": [SERVICE | {"runs_on": "web01"}]},
    "link among pairs": {
        "entities": [PAIRS, FLAT[1] | {"properties": [{"key": "RUNS_ON", "value": "web01"}]}]
    },
    "link in properties": ENTITIES | {"Service": SERVICE | {"properties": {"hostedOn": ["web01"]}}},
    "links in an item": ENTITIES
    | {"Service": SERVICE | {"relationships": [{"type": "RUNS_ON", "target": "web01"}]}},
    "links in an item by type": ENTITIES
    | {"Service": SERVICE | {"relations": {"RUNS_ON": "web01"}}},
    "incoming link in an item": ENTITIES
    | {"System": HOST | {"edges": [{"type": "RUNS_ON", "source": "Billing"}]}},
    "entity under a link": {"services": [SERVICE | {"runs_on": HOST}]},
    "entity in an entity": {"systems": [HOST | {"services": [SERVICE]}]},
    "host in a service": {"services": [SERVICE | {"host": HOST}]},
    "hosts as a property": {"systems": [HOST], "services": [SERVICE | {"hosts": ["web01"]}]},
}
HOSTS = {
    "lone object": {"System": HOST},
    "alias": {"Servers": [HOST]},
    "suffixed key": {"system_list": [HOST]},
    "nulls": {"System": [None, {}, [], "", HOST], "Person": None},
    "list in a list": {"System": [[HOST]]},
    "map by name": {"System": {"web01": {"ip": IP}}},
    "list of maps by name": {"System": [{"web01": {"ip": IP}}]},
    "map by name, typed inside": {"web01": {"type": "System", "ip": IP}},
    "type twice": {"systems": {"System": [HOST]}},
    "wrapped items": {"System": {"count": 1, "items": [HOST]}},
    "type restated": {"System": [FLAT[0]]},
    "id as name": {"System": [{"id": "web01", "ip": IP}]},
    "hostname": {"System": [{"id": "s1", "hostname": "web01", "IP Address": IP}]},
    "name with a type's word": {"System": [{"server_name": "web01", "ip": IP}]},
    "capitals": {"System": [{"Name": "web01", "IP": IP}]},
    "cited name": {"System": [{"name": {"value": "web01", "evidence": QUOTE}, "ip": IP}]},
    "cited value": {"System": [{"name": "web01", "ip": {"value": IP, "quote": QUOTE}}]},
    "value in a list": {"System": [{"name": "web01", "ip": [IP]}]},
    "attributes": {"System": [{"name": "web01", "attributes": [{"name": "ip", "value": IP}]}]},
    "pairs as lists": {"System": [{"name": "web01", "properties": [["ip", IP]]}]},
    "pairs as text": {"System": [{"name": "web01", "properties": [f"ip: {IP}"]}]},
    "list of maps": {"System": [{"name": "web01", "properties": [{"ip": IP}]}]},
    "name among pairs": {
        "System": [{"properties": [{"key": "name", "value": "web01"}, *PAIRS["properties"]]}]
    },
    "other nesting": {"System": [{"name": "web01", "network": {"ip": IP}}]},
    "empty values": {"System": [HOST | {"os": None, "role": "", "status": "N/A", "tags": []}]},
    "flat": [FLAT[0]],
    "flat, typed in properties": [{"name": "web01", "properties": {"type": "System", "ip": IP}}],
    "flat with a subtype key": [HOST | {"entity_type": "server"}],
    "flat with a hostname": [{"type": "System", "hostname": "web01", "ip": IP}],
    "flat, tagged as a node": [HOST | {"type": "node", "label": "System"}],
    "json-ld": [{"@type": "System", "@id": "x:1", **HOST}],
    "groups": [{"type": "System", "items": [HOST]}],
    "keyed in a list": [{"System": HOST}],
    "untyped": [HOST],
    "untyped by name": {"web01": {"ip": IP}},
    "names to types": [{"web01": "System"}, FLAT[0]],
    "name and type": [["web01", "System"], "System: web01", FLAT[0]],
    "name, type and properties": [["web01", "System", {"ip": IP}]],
}
EDGES = {
    "lone object": EDGE,
    "alias": [BARE | {"type": "HOSTED_ON"}],
    "camel case": [BARE | {"relationshipType": "runsOn"}],
    "type as name": [BARE | {"name": "RUNS_ON", "type": "edge"}],
    "backwards": [{"from": "web01", "type": "RUNS_ON", "to": "Billing"}],
    "reverse alias": [{"from": "web01", "type": "HOSTS", "to": "Billing"}],
    "other case": [EDGE | {"from_type": "services", "to_type": "SERVER"}],
    "placeholder types": [EDGE | {"from_type": "...", "to_type": None}],
    "ends as objects": [{"type": "RUNS_ON", "start": FLAT[1], "end": {"id": "web01"}}],
    "ends keyed by type": [{"type": "RUNS_ON", "from": {"Service": "Billing"}, "to": "web01"}],
    "ends as lists": [EDGE | {"to": ["web01"]}],
    "plural ends": [{"type": "RUNS_ON", "source": "Billing", "targets": ["web01"]}],
    "ends with a prefix": [EDGE | {"from": "service:Billing", "to": "System/web01"}],
    "ends under their types": [{"type": "RUNS_ON", "service": "Billing", "server": "web01"}],
    "by type": {"RUNS_ON": [BARE]},
    "by type, in a list": [{"RUNS_ON": BARE}],
    "by type, as pairs": {"RUNS_ON": [["Billing", "web01"]]},
    "by type, one pair": {"RUNS_ON": ["Billing", "web01"]},
    "by type and start": {"RUNS_ON": {"Billing": ["web01"]}},
    "by start and type": {"Billing": {"RUNS_ON": "web01"}},
    "by start": {"Billing": [{"type": "RUNS_ON", "to": "web01"}]},
    "by id": {"r1": EDGE},
    "one triple": ["Billing", "RUNS_ON", "web01"],
    "type last": [["Billing", "web01", "RUNS_ON"]],
    "triple with support": [["Billing", "RUNS_ON", "web01", QUOTE, 0.9]],
    "five parts": [["Billing", "Service", "RUNS_ON", "web01", "System"]],
    "words": ["Billing RUNS_ON web01"],
    "arrows": ["Billing -> RUNS_ON -> web01"],
    "labelled arrow": ["Billing -RUNS_ON-> web01"],
    "brackets": ["(Billing, RUNS_ON, web01)"],
    "cypher": ["(Billing:Service)-[:RUNS_ON]->(web01:System)"],
    "with junk": [None, 7, {}, {"from": "Billing"}, EDGE | {"to": "..."}, EDGE],
}


@pytest.mark.parametrize("shape", WHOLE_REPLIES)
def test_whole_replies(shape):
    assert facts(WHOLE_REPLIES[shape]) == FACTS


@pytest.mark.parametrize("shape", HOSTS)
def test_entities(shape):
    assert facts({"entities": HOSTS[shape], "relationships": [TYPED_EDGE]}) == FACTS


@pytest.mark.parametrize("shape", EDGES)
def test_relationships(shape):
    assert facts({"entities": ENTITIES, "relationships": EDGES[shape]}) == FACTS


@pytest.mark.parametrize("reply", [ASKED, COMMON])
def test_the_shape_asked_for_needs_no_repair(reply):
    outcome = normalized(reply)
    assert outcome.repairs == outcome.omissions == ()


@pytest.mark.parametrize("shape", HOSTS)
def test_entities_inherit_the_quote_of_their_statement(shape):
    statement = {"quote": QUOTE, "entities": HOSTS[shape], "relationships": [TYPED_EDGE]}
    extraction = normalized({"statements": [statement | {"confidence": 0.5}]}).extraction
    for claim in (*extraction.entities["System"], *extraction.relationships):
        assert (claim.evidence.quote, claim.confidence) == (QUOTE, 0.5)
