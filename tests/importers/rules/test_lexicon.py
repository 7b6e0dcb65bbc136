import gc

import pytest

from opsgraph.importers.rules.lexicon import UNKNOWN, lexicon
from opsgraph.ontology.load import core_ontology, extended


@pytest.mark.parametrize(
    "header", ["Server name", "serverName", "SERVER_NAME", "서 버 명", "Ｓｅｒｖｅｒｓ"]
)
def test_spelling_does_not_hide_a_word(header):
    (word,) = lexicon(core_ontology()).phrase(header)
    assert "System" in word.named


@pytest.mark.parametrize("header", ["Ghost", "Shipment", "Cost"])
def test_a_latin_word_is_not_found_inside_another(header):
    words = lexicon(core_ontology()).phrase(header)
    assert not any("System" in word.named or "System" in word.properties for word in words)


def test_each_ontology_has_its_own_lexicon_built_once():
    for alias, other in (("tin", "iron"), ("iron", "tin")):
        ontology = extended(core_ontology(), {"types": {"System": {"aliases": [alias]}}})
        assert lexicon(ontology) is lexicon(ontology)
        assert lexicon(ontology).phrase(alias)[0].types == {"System"}
        assert lexicon(ontology).phrase(other) == (UNKNOWN,)
        del ontology
        gc.collect()
