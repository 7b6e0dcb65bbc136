"""neo4j-graphrag's pipeline against the model's stand-in, up to where it would write.

Given `files`, prints each one's text and chunks. Given `texts`, runs the pipeline on each, and
prints how many relationships reached its writer.
"""

import asyncio
import json
import sys

from neo4j import GraphDatabase
from neo4j_graphrag.components.kg_writer import KGWriter, KGWriterModel
from neo4j_graphrag.components.text_splitters.fixed_size_splitter import FixedSizeSplitter
from neo4j_graphrag.components.types import LexicalGraphConfig, Neo4jGraph
from neo4j_graphrag.embeddings import Embedder
from neo4j_graphrag.experimental.pipeline.kg_builder import SimpleKGPipeline
from neo4j_graphrag.llm import AnthropicLLM


class FreeEmbedder(Embedder):
    def embed_query(self, text):
        return [0.0]


class CountingWriter(KGWriter):
    relationships = 0

    async def run(
        self, graph: Neo4jGraph, lexical_graph_config: LexicalGraphConfig | None = None
    ) -> KGWriterModel:
        lexical = LexicalGraphConfig().lexical_graph_relationship_types
        links = Neo4jGraph.model_validate(graph).relationships
        self.relationships += sum(link.type not in lexical for link in links)
        return KGWriterModel(status="SUCCESS")


async def split(files):
    from markitdown import MarkItDown

    converter, found = MarkItDown(), {}
    for path in files:
        text = converter.convert(path).markdown
        chunks = (await FixedSizeSplitter().run(text)).chunks
        found[path] = {"text": text, "chunks": [chunk.text for chunk in chunks]}
    return found


async def extract(texts, url, key, model, schema):
    writer = CountingWriter()
    pipeline = SimpleKGPipeline(
        AnthropicLLM(model, {"max_tokens": 16_000}, base_url=url, api_key=key),
        GraphDatabase.driver(url.replace("http", "bolt")),  # required, and never used
        FreeEmbedder(),
        schema=schema,
        from_file=False,
        kg_writer=writer,
        perform_entity_resolution=False,
        on_error="RAISE",
    )
    for text in texts:
        await pipeline.run_async(text=text)
    return writer.relationships


if __name__ == "__main__":
    request = json.load(sys.stdin)
    print(json.dumps(asyncio.run((split if "files" in request else extract)(**request))))
