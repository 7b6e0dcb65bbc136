"""One JSON object a line on stderr. No line holds an address's arguments or an error's words."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

from starlette.types import Scope

_log = logging.getLogger("opsgraph.web")


def request(scope: Scope, status: int, seconds: float) -> None:
    route = getattr(scope.get("route"), "path", None)  # the pattern, not what was typed
    fields = {"method": scope["method"], "route": route, "status": status}
    _log.info("request", extra={"fields": {**fields, "ms": round(seconds * 1000, 1)}})


def fault(error: Exception) -> None:
    _log.error("fault", exc_info=error)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": _event(record),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            frames = traceback.extract_tb(record.exc_info[2])
            line["error"] = type(record.exc_info[1]).__name__
            line["frames"] = [f"{frame.filename}:{frame.lineno}" for frame in frames[-8:]]
        return json.dumps(line)


def _event(record: logging.LogRecord) -> str:
    """Libraries' messages and errors' words may quote data, so only their origin is kept."""
    if not record.name.startswith("opsgraph"):
        return f"{record.name}:{record.module}:{record.lineno}"
    shown = tuple(type(a).__name__ if isinstance(a, Exception) else a for a in record.args or ())
    return str(record.msg) % shown


def to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("opsgraph").setLevel(logging.INFO)
