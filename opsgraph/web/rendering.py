"""Templates, their filters, and the one-time notice that follows a change."""

import json
import re
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote, unquote, urlencode

import msgspec
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from opsgraph.answers.status import counted
from opsgraph.ledger.documents import UPLOAD
from opsgraph.text import storable

STATIC = Path(__file__).with_name("static")
_NOTICE_COOKIE = "opsgraph_notice"
_NOTICE_CHARACTERS = 300  # nine bytes each at worst, in a cookie of 4,096
_HUES = 8


@dataclass(frozen=True)
class Notice:
    text: str
    undo: int = 0  # the decision that can be taken back
    is_warning: bool = False


def link(path: str, **arguments: object) -> str:
    given = {name: value for name, value in arguments.items() if value}
    return f"{path}?{urlencode(given, errors='replace')}" if given else path


def own_address(address: str) -> str:
    """The address if it stays on this site, else the first page."""
    return address if re.fullmatch(r"/(?![/\\])[!-~]*", address) else "/"


def file_name(document: str) -> str:
    return PurePath(document.removeprefix(UPLOAD)).name


def plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _with_code(text: str) -> Markup:
    """A message, with the commands that it puts in backticks set as code."""
    escaped = str(escape(text))  # as Markup, it would escape what is put into it
    return Markup(re.sub(r"`(opsgraph [^`]+)`", r"<code>\1</code>", escaped))


_templates = Environment(
    loader=PackageLoader("opsgraph.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {
    "link": link,
    "assets": zlib.crc32(b"".join(file.read_bytes() for file in sorted(STATIC.iterdir()))),
}
_templates.tests["list"] = lambda value: isinstance(value, list)
_templates.filters |= {
    "file_name": file_name,
    "plain": plain,
    "counted": counted,
    "with_code": _with_code,
    "number": "{:,}".format,
    "words": lambda name: name.replace("_", " ").lower(),
    "hue": lambda type_: f"hue{zlib.crc32(type_.encode()) % _HUES}",
    "moment": lambda at: f"{at[:16].replace('T', ' ')} UTC",
    "json": lambda value: json.dumps(value, ensure_ascii=False, indent=2),
    "form_value": lambda record: json.dumps(asdict(record)),
}


def render(request: Request, page: str, status: int = 200, /, **values: Any) -> Response:
    caller, workspace = getattr(request.state, "caller", None), request.app.state.workspace
    here = f"{quote(request.scope['path'])}?{request.query_params}".rstrip("?")
    is_shown = request.headers.get("sec-fetch-dest", "document") == "document"
    notice = _notice(request) if is_shown else None
    if "open_items" not in values:
        shows_count = caller and status < 500
        values["open_items"] = workspace.status(limit=0).open_items if shows_count else 0
    html = _templates.get_template(f"{page}.html").render(
        page=page,
        user=caller,
        here=own_address(here) if request.method == "GET" else "/",
        notice=notice,
        has_model=workspace.settings.api_key is not None,
        **values,
    )
    response = HTMLResponse(storable(html), status)
    if notice:
        response.delete_cookie(_NOTICE_COOKIE)
    return response


def redirect(address: str, notice: Notice | None = None) -> Response:
    response = RedirectResponse(address, 303)
    if notice:
        short = Notice(storable(notice.text)[:_NOTICE_CHARACTERS], notice.undo, notice.is_warning)
        value = quote(msgspec.json.encode(short), safe="")
        response.set_cookie(_NOTICE_COOKIE, value, max_age=60, httponly=True, samesite="strict")
    return response


def _notice(request: Request) -> Notice | None:
    try:
        return msgspec.json.decode(unquote(request.cookies.get(_NOTICE_COOKIE, "")), type=Notice)
    except msgspec.DecodeError:
        return None
