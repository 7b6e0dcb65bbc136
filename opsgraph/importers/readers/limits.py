"""What every reader refuses. Each limit lies well above real use."""

from opsgraph.errors import UnreadableFileError

MAX_FILE_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 2 * 2**30  # all parts that are read; pictures and films are not
MAX_TREE_BYTES = 200 * 2**20  # one part that is held as an XML tree
MAX_CELLS = 50_000_000  # rows times columns, over all sheets and tables
MAX_REPEATED_CELLS = 2_000_000  # that an ods sheet states by a count alone
MAX_MERGES = 1_000_000  # in one sheet or table
MAX_NESTING = 20  # tables and text boxes within each other, or groups of shapes

ENCRYPTED = (
    "The file is encrypted with a password.",
    "Open it in Office, remove the password, save a copy and import that.",
)


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnreadableFileError(
            f"The file is past the limit of {limit:,} {what}.",
            "Split or simplify it, and import it again.",
        )


def check_nesting(depth: int) -> None:
    check_limit(depth, MAX_NESTING, "levels of nesting")
