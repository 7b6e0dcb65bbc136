import pytest

from opsgraph.errors import UnavailableError
from tests.support.search import hosts, ignore_progress, prose, sheet, texts

NOTES = ("The disk is full.", "Use the phone.", "The price rose.")


@pytest.fixture
def index(open_index, endpoint):
    index = open_index(embedding_url=endpoint.url, embedding_model="toy", embedding_key="k3y")
    index.put(1, "a", *prose(*NOTES))
    return index


def sent(endpoint):
    inputs = [text for *_, request in endpoint.requests for text in request["input"]]
    endpoint.requests.clear()
    return inputs


def test_vectors_find_what_keywords_do_not(index, endpoint):
    assert (index.search("storage"), index.pending_vectors(), endpoint.requests) == ([], 3, [])
    index.embed_pending(ignore_progress)
    ((path, authorization, request),) = endpoint.requests
    assert (path, authorization, request["model"]) == ("/v1/embeddings", "Bearer k3y", "toy")
    best = [index.search(query)[0] for query in ("storage", "cost", "phone")]
    assert texts(best) == [NOTES[0], NOTES[2], NOTES[1]]
    assert [hit.by_meaning for hit in best] == [True, True, False]
    assert index.search("storage", vectors=False) == []


def test_codes_are_never_matched_by_meaning(index):
    index.embed_pending(ignore_progress)
    for query in ("disk99", "storage of 10.1.2.3", "4711", "ABEND", "web1", "서버7", "?!"):
        assert index.search(query) == []


def test_a_row_with_the_words_beats_the_nearest_vector(index):
    index.put(2, "a", *sheet(("Host", "Role"), [("nas01", "storage"), ("web01", "web")]))
    index.embed_pending(ignore_progress)
    assert texts(index.search("storage", limit=2)) == ["Host: nas01 | Role: storage", NOTES[0]]


def test_entity_rows_are_not_embedded(index):
    index.put(2, "a", *sheet(("Host", "IP", "State"), hosts(100)))
    assert index.pending_vectors() == len(NOTES) + 1  # the header row


def test_a_text_is_embedded_once_across_sources_versions_and_rebuilds(index, endpoint):
    index.put(2, "a", *prose(NOTES[0]))
    index.embed_pending(ignore_progress)
    assert len(sent(endpoint)) == 3
    index.put(3, "a", *prose("New.", *NOTES), replaces=1)
    index.embed_pending(ignore_progress)
    assert sent(endpoint) == ["New."]
    index.clear()
    assert index.search("storage") == []
    index.put(3, "a", *prose("New.", *NOTES))
    assert (index.pending_vectors(), index.search("storage")[0].text) == (0, NOTES[0])


def test_vectors_go_with_the_last_source_that_has_their_text(index):
    index.put(2, "a", *prose(NOTES[0]))
    index.embed_pending(ignore_progress)
    index.remove(1)
    assert texts(index.search("cost")) == [NOTES[0]]
    index.put(1, "a", *prose(*NOTES))
    assert index.pending_vectors() == 2
    index.embed_pending(ignore_progress)
    assert index.search("cost")[0].text == NOTES[2]


def test_a_source_removed_while_it_is_embedded_leaves_no_vector(index, endpoint):
    endpoint.override = lambda request: index.remove(1)
    index.embed_pending(ignore_progress)
    index.put(1, "a", *prose(*NOTES))
    assert index.pending_vectors() == 3


def test_an_interrupted_run_resumes_and_takes_small_sources_first(index, endpoint):
    index.put(0, "a", *prose(*(f"line {n}" for n in range(150))))
    index.put(5, "a", *prose("Last but short."))
    endpoint.override = lambda request: (503, "") if len(endpoint.requests) > 2 else None
    with pytest.raises(UnavailableError, match="503"):
        index.embed_pending(ignore_progress)
    assert (index.pending_vectors(), "Last but short." in sent(endpoint)) == (90, True)
    endpoint.override, steps = lambda request: None, []
    index.embed_pending(lambda *step: steps.append(step))
    assert (steps, index.pending_vectors()) == ([(0, 90), (64, 90), (90, 90)], 0)


def test_another_model_has_its_own_vectors_to_compute(index, open_index, endpoint):
    index.embed_pending(ignore_progress)
    other = open_index(embedding_url=endpoint.url, embedding_model="other")
    assert (other.pending_vectors(), other.search("storage")) == (3, [])


@pytest.mark.parametrize("body", ["<html>", '{"data": []}', '{"data": [{"embedding": "x"}]}'])
def test_a_reply_without_the_vectors_stores_nothing(index, endpoint, body):
    endpoint.override = lambda request: (200, body)
    with pytest.raises(UnavailableError, match="OPSGRAPH_EMBEDDING_URL"):
        index.embed_pending(ignore_progress)
    assert index.pending_vectors() == 3


@pytest.mark.parametrize("reply", [(500, ""), (200, '{"data": [{"embedding": [1, 2]}]}')])
def test_without_its_model_a_search_warns_and_uses_keywords(index, endpoint, caplog, reply):
    index.embed_pending(ignore_progress)
    endpoint.override = lambda request: reply
    assert texts(index.search("disk")) == [NOTES[0]]
    assert "keywords only" in caplog.text
