"""The service's access tokens. Only a hash is stored, so a token is shown once."""

import re
import secrets
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from opsgraph.errors import NotFoundError, UsageError
from opsgraph.ledger.database import now
from opsgraph.ledger.schema import tokens
from opsgraph.text import digest

Role = Literal["viewer", "editor"]
_NAME = re.compile(r"\w([\w.@ -]{0,62}\w)?")
_LISTED = select(tokens.c.name, tokens.c.role, tokens.c.created, tokens.c.revoked)


@dataclass(frozen=True)
class Token:
    name: str
    role: Role
    created: str
    revoked: str | None


def create(connection: Connection, name: str, role: Role) -> str:
    """Gives the secret. A revoked token's name may be used again."""
    if not _NAME.fullmatch(name):
        raise UsageError(
            "That cannot name a token.", "Use up to 64 letters and digits, with . @ - or spaces."
        )
    if any(token.name == name and not token.revoked for token in listed(connection)):
        raise UsageError(f"There is a token called {name}.", "Revoke it, or give another name.")
    # 256 random bits cannot be guessed, so they need no salt and no slow hash.
    secret = f"og_{secrets.token_urlsafe(32)}"
    row = {"name": name, "hash": digest(secret), "role": role, "created": now()}
    connection.execute(tokens.delete().where(tokens.c.name == name))
    connection.execute(tokens.insert(), row)
    return secret


def listed(connection: Connection) -> list[Token]:
    return [Token(*row) for row in connection.execute(_LISTED.order_by(tokens.c.name))]


def revoke(connection: Connection, name: str) -> None:
    if not any(token.name == name and not token.revoked for token in listed(connection)):
        raise NotFoundError(
            f"No token in force is called {name}.", "`opsgraph token list` shows them."
        )
    connection.execute(tokens.update().where(tokens.c.name == name).values(revoked=now()))


def with_secret(connection: Connection, secret: str) -> Token | None:
    query = _LISTED.where(tokens.c.hash == digest(secret), tokens.c.revoked.is_(None))
    row = connection.execute(query).first()
    return Token(*row) if row else None


def any_ever_made(connection: Connection) -> bool:
    return connection.execute(_LISTED.limit(1)).first() is not None
