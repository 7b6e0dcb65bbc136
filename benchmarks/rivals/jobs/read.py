"""Turns sets of files into text with one reader, and prints the CPU seconds of each set."""

import gc
import json
import sys
import time
from pathlib import Path


def opsgraph():
    from opsgraph.importers.readers import plain_text, read_document
    from opsgraph.ontology.load import core_ontology

    secrets = core_ontology().words.secrets
    return lambda path: plain_text(read_document(Path(path).read_bytes(), secrets))


def docling():
    from docling.document_converter import DocumentConverter

    converter = DocumentConverter()
    return lambda path: converter.convert(path).document.export_to_markdown()


def markitdown():
    from markitdown import MarkItDown

    converter = MarkItDown()
    return lambda path: converter.convert(path).markdown


READERS = {"opsgraph": opsgraph, "Docling": docling, "MarkItDown": markitdown}


def main():
    request, results = json.load(sys.stdin), {}
    read = READERS[request["reader"]]()
    for name, paths in request["sets"].items():
        gc.collect()
        start = time.process_time()
        characters = sum(len(read(path)) for path in paths)
        results[name] = {"seconds": time.process_time() - start, "characters": characters}
    print(json.dumps(results))


if __name__ == "__main__":
    main()
