import multiprocessing
import socket
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from opsgraph.document import Paragraph
from opsgraph.errors import UnavailableError, UsageError, WorkspaceError
from opsgraph.search import schema
from opsgraph.search.index import SearchIndex
from opsgraph.settings import Settings
from tests.support.search import hosts, prose, put_and_close, sheet, texts

HEADER = ("Host", "IP", "상태")


def test_sources_and_stamps_outlive_the_process(open_index):
    first = open_index()
    first.put(1, "a", *prose("alpha"))
    first.put(2**40, "b", *prose())
    first.close()
    assert open_index().stamps() == {1: "a", 2**40: "b"}
    assert texts(open_index().search("alpha")) == ["alpha"]


def test_a_new_version_searches_like_a_fresh_one(index):
    rows = hosts(500)
    revised = [("first", "", ""), *rows[:200], *rows[260:], rows[7]]
    queries = ["srv-00007", "srv-00230", "srv-00499", "first", "사용중"]
    index.put(1, "a", *sheet(HEADER, rows))
    index.put(2, "b", *sheet(HEADER, revised), replaces=1)
    after_revision = [index.search(query) for query in queries]
    assert index.stamps() == {2: "b"}
    assert [hit.row for hit in after_revision[2]] == [441]
    index.clear()
    assert (index.stamps(), index.search("first")) == ({}, [])
    index.put(2, "b", *sheet(HEADER, revised))
    assert [index.search(query) for query in queries] == after_revision


def test_putting_a_source_again_does_not_double_it(index):
    index.put(1, "a", *prose("same", "same", "old"))
    index.put(1, "b", *prose("new", "same"))
    assert [hit.where for hit in index.search("same old")] == ["Notes, paragraph 2"]
    assert index.stamps() == {1: "b"}


def test_a_put_that_fails_half_way_changes_nothing(index):
    index.put(1, "a", *prose("before"))
    document, _ = prose(*(f"after {n}" for n in range(900)))
    broken = replace(document, blocks=(*document.blocks, Paragraph(9, "", "no such part")))
    with pytest.raises(IndexError):
        index.put(2, "b", broken, [], replaces=1)
    assert (index.stamps(), texts(index.search("before after"))) == ({1: "a"}, ["before"])


def test_removing_a_source_leaves_the_others(index):
    for source in (1, 2):
        index.put(source, "a", *prose("shared"))
    index.remove(1)
    index.remove(77)
    assert ([hit.source for hit in index.search("shared")], index.stamps()) == ([2], {2: "a"})


def test_another_format_is_emptied(open_index, monkeypatch):
    open_index().put(1, "a", *prose("alpha"))
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)
    index = open_index()
    assert (index.stamps(), index.search("alpha")) == ({}, [])


def test_threads_share_an_index_and_readers_see_whole_versions(index):
    def revise(source):
        for version in range(8):
            index.put(source, str(version), *prose(*[f"topic{'abcd'[source]} v{version}"] * 3))
            found = texts(index.search("topica"))
            assert len(found) in (0, 3) and len(set(found)) <= 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(revise, range(4)))
    assert index.stamps() == dict.fromkeys(range(4), "7")


def test_processes_may_create_and_fill_an_index_at_once(place, open_index):
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(3, context) as pool:
        list(pool.map(put_and_close, [Settings(**place)] * 3, range(3)))
    assert sorted(hit.source for hit in open_index().search("srv-00321")) == [0, 1, 2]


@pytest.mark.parametrize("how", ["remove", "replace", "clear"])
def test_erased_text_leaves_the_files(tmp_path, how):
    def traces():
        stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        return [word for word in ("zqxjkw", "밀문", "9182736") if word.encode() in stored]

    settings = Settings(home=tmp_path)
    with closing(SearchIndex(settings)) as index, closing(SearchIndex(settings)):
        index.put(1, "a", *sheet(HEADER, [*hosts(3000), ("zqxjkw", "9182736", "기밀문서")]))
        for source in range(2, 30):
            index.put(source, "a", *prose(f"other {source}"))
        assert len(traces()) == 3
        if how == "replace":
            index.put(1, "b", *sheet(HEADER, hosts(3000)))
            index.close()
        else:
            index.remove(1) if how == "remove" else index.clear()
        assert traces() == []


def test_the_files_are_private(tmp_path):
    with closing(SearchIndex(Settings(home=tmp_path / "new"))) as index:
        index.put(1, "a", *prose("alpha"))
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_postgres_needs_no_disk(tmp_path, postgres):
    settings = Settings(home=tmp_path / "home", database_url=postgres.fresh_database())
    with closing(SearchIndex(settings)) as index:
        index.put(1, "a", *prose("alpha"))
    assert not settings.home.exists()


def test_a_damaged_file_is_named_with_the_remedy(tmp_path):
    (tmp_path / "search.db").write_bytes(b"not a database" * 100)
    with pytest.raises(WorkspaceError, match=r"search\.db is damaged.*rebuild"):
        SearchIndex(Settings(home=tmp_path))


def test_a_bad_or_dead_database_url_is_explained_without_its_password():
    with pytest.raises(UsageError, match="must look like postgresql://"):
        SearchIndex(Settings(database_url="hunter2"))
    with socket.socket() as unused, pytest.raises(UnavailableError) as raised:
        unused.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/x"
        SearchIndex(Settings(database_url=url))
    assert "hunter2" not in str(raised.value)
