"""Every setting, read from the environment as OPSGRAPH_<NAME> unless it names its variable."""

from pathlib import Path
from typing import Any

from pydantic import AliasChoices, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from opsgraph.errors import UsageError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="OPSGRAPH_", env_ignore_empty=True, validate_by_name=True, frozen=True
    )

    home: Path = Field(Path(".opsgraph"), description="The workspace folder.")
    database_url: SecretStr | None = Field(
        None, description="A PostgreSQL URL for the ledger. Unset: SQLite in the workspace."
    )

    neo4j_uri: str | None = Field(
        None, validation_alias="NEO4J_URI", description="Unset: the embedded engine."
    )
    neo4j_user: str = Field(
        "neo4j",
        validation_alias=AliasChoices("NEO4J_USERNAME", "NEO4J_USER"),
        description="The Neo4j account.",
    )
    neo4j_password: SecretStr | None = Field(
        None, validation_alias="NEO4J_PASSWORD", description="Its password."
    )
    neo4j_database: str | None = Field(
        None, validation_alias="NEO4J_DATABASE", description="Unset: the server's default."
    )
    query_seconds: float = Field(30, gt=0, description="The time limit of a Cypher query.")

    api_key: SecretStr | None = Field(
        None, validation_alias="ANTHROPIC_API_KEY", description="Unset: the model is off."
    )
    api_url: str | None = Field(
        None, validation_alias="ANTHROPIC_BASE_URL", description="A gateway or a local server."
    )
    model: str = Field("claude-sonnet-5-6", description="The model that reads prose.")
    concurrency: int = Field(8, ge=1, description="Model calls under way at once, per process.")
    model_attempts: int = Field(5, ge=1, description="Tries at one model call before it fails.")
    model_wait_seconds: float = Field(60, ge=0, description="The longest wait between two tries.")
    model_stall_seconds: float = Field(
        120, gt=0, description="How long the model's API may be silent before a try is given up."
    )
    budget_usd: float = Field(5, ge=0, description="What one import may spend on the model.")

    embedding_model: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="The model for search vectors: a Hugging Face name, a local folder, or a name"
        " that the embeddings endpoint knows.",
    )
    embedding_url: str | None = Field(
        None, description="The base URL of an OpenAI-style embeddings API. Unset: nothing is sent."
    )
    embedding_key: SecretStr | None = Field(None, description="That API's key.")

    confidence_threshold: float = Field(
        0.85, ge=0, le=1, description="A claim whose reported confidence is lower goes to review."
    )

    broker_url: SecretStr | None = Field(
        None, description="A Redis URL. Set: workers read uploads. Unset: the server does."
    )
    calls_per_minute: int = Field(
        0, ge=0, description="Model calls of all processes together. 0: no limit."
    )
    daily_budget_usd: float = Field(
        25, ge=0, description="What uploads and questions together may spend in 24 hours."
    )
    lease_seconds: float = Field(
        60, gt=0, description="How long a worker may be silent before another takes its upload."
    )
    upload_mb: int = Field(100, ge=1, description="The largest upload.")
    client_calls_per_minute: int = Field(
        10,
        ge=1,
        description="Each client's requests that can call the model; ten times as many uploads.",
    )

    @property
    def engine_folder(self) -> Path:
        return self.home.expanduser() / "graph"


def load_settings(**overrides: Any) -> Settings:
    for name in overrides.keys() - Settings.model_fields.keys():
        raise UsageError(f"There is no setting called {name}.")
    try:
        return Settings(**overrides)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        variable = name if name.isupper() else f"OPSGRAPH_{name.upper()}"
        raise UsageError(f"{variable}: {problem['msg']}.") from None
