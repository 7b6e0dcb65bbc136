"""A copy of the stored vectors in memory, searched exhaustively."""

import numpy as np
import sqlalchemy as sa

from opsgraph.errors import UnavailableError
from opsgraph.search.embedding import Vectors
from opsgraph.search.schema import vectors

_STORED = "<f2"


def pack(vector: Vectors) -> bytes:
    return vector.astype(_STORED).tobytes()


class Matrix:
    def __init__(self, connection: sa.Connection, model: str, state: object) -> None:
        self.state = state  # of the table when it was copied
        query = sa.select(vectors.c.text_hash, vectors.c.vector).where(vectors.c.model == model)
        rows = connection.execute(query).all()
        self._hashes: list[bytes] = [row.text_hash for row in rows]
        self._sizes = {len(row.vector) for row in rows}
        packed = b"".join(row.vector for row in rows)
        self._values = np.frombuffer(packed, _STORED).astype(np.float32)

    def nearest(self, query: Vectors, count: int) -> dict[bytes, int]:
        """The hashes of the nearest texts with their ranks."""
        if self._sizes - {len(pack(query))}:
            raise UnavailableError(
                "The stored vectors come from another model of the same name.",
                "Give the new model a new name or folder, then import again.",
            )
        cosines = self._values.reshape(-1, len(query)) @ query
        order = np.argsort(-cosines, kind="stable")[:count]
        return {self._hashes[position]: rank for rank, position in enumerate(order)}
