"""Search on the sample company's real files, with the real rules and the real model."""

from contextlib import closing
from pathlib import Path

import pytest

import opsgraph
from opsgraph.importers.readers import read_document
from opsgraph.importers.rules import apply_rules
from opsgraph.ontology.context import Context
from opsgraph.ontology.load import core_ontology
from opsgraph.search.index import SearchIndex
from opsgraph.settings import Settings
from tests.support.search import ignore_progress

FILES = sorted((Path(opsgraph.__file__).parent / "demo" / "documents").glob("*.*x"))
_LINES = Path(__file__).with_name("queries.tsv").read_text(encoding="utf-8").splitlines()
QUERIES = [tuple(line.split("\t")) for line in _LINES[1:]]


@pytest.fixture(scope="module")
def company():
    ontology = core_ontology()
    documents = [read_document(file.read_bytes(), ontology.words.secrets) for file in FILES]
    return [(document, apply_rules(document, Context(ontology)).tables) for document in documents]


def fill(index, company):
    for source, (document, tables) in enumerate(company):
        index.put(source, "a", document, tables)


def missed(index, *kinds):
    return [
        query
        for kind, query, file in QUERIES
        if kind in kinds and file not in [FILES[hit.source].name for hit in index.search(query)[:3]]
    ]


def test_keywords_find_the_documents_that_have_the_words(index, company):
    fill(index, company)
    assert missed(index, "sample", "words") == []


def test_vectors_add_paraphrases_and_translations_and_lose_no_keyword_hit(
    tmp_path, company, model_folder
):
    with closing(SearchIndex(Settings(home=tmp_path))) as index:
        fill(index, company)
        by_keywords = missed(index, "paraphrase", "cross-language")
        index.embed_pending(ignore_progress)
        assert missed(index, "sample", "words") == []
        assert len(missed(index, "paraphrase", "cross-language")) < len(by_keywords)
