"""Word, PowerPoint and Excel files as one `Document`, with secrets masked."""

from collections.abc import Sequence

from opsgraph.document import Document
from opsgraph.importers.readers.limits import MAX_FILE_BYTES
from opsgraph.importers.readers.plain import plain_text

__all__ = ["MAX_FILE_BYTES", "READER_VERSION", "SUFFIXES", "plain_text", "read_document"]

# Raise it when the same bytes would give another Document, so that files are read again.
READER_VERSION = 2

# What a folder import picks up. Old .doc and .ppt files are here to get their message.
SUFFIXES = frozenset(
    {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".docx", ".docm", ".doc", ".pptx", ".pptm", ".ppt"}
    | {".ppsx"}
)


def read_document(data: bytes, secret_words: Sequence[str]) -> Document:
    """Read a file of any supported format, told from its bytes, or raise UnreadableFileError."""
    from opsgraph.importers.readers.composing import composed
    from opsgraph.importers.readers.formats import read_unmasked
    from opsgraph.importers.readers.masking.blocks import mask_document

    return mask_document(composed(read_unmasked(data)), secret_words)
