"""The errors that users see. Each names its cause and, where there is one, the remedy."""


class OpsgraphError(Exception):
    """The root of every error that the product raises on purpose."""

    retry_can_help = False

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class UsageError(OpsgraphError):
    """The request itself is wrong: a bad argument, option or setting."""


class NotFoundError(OpsgraphError):
    """No such document, entity or review item."""


class UnreadableFileError(OpsgraphError):
    """A file is encrypted, damaged, of another kind, or past a limit."""


class OntologyError(OpsgraphError):
    """An ontology file, or a change to the ontology, is not valid."""


class QueryError(OpsgraphError):
    """A Cypher query is malformed, not read-only, or past its time limit."""


class WorkspaceError(OpsgraphError):
    """The workspace or its database cannot be used as it is."""


class UnavailableError(OpsgraphError):
    """The graph database, the ledger, a model or the disk did not serve this time."""

    retry_can_help = True
