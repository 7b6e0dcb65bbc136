"""Signing in keeps the token in a cookie that scripts cannot read and other sites cannot send."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from opsgraph.web.access import COOKIE, Space, holder_of
from opsgraph.web.rendering import own_address, redirect, render

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    return render(request, "sign_in", target="/")


@router.post("/sign-in")
def sign_in(
    request: Request,
    workspace: Space,
    token: Annotated[str, Form()] = "",
    target: Annotated[str, Form()] = "/",
) -> Response:
    if holder_of(workspace, token.strip()) is None:
        return render(request, "sign_in", 401, target=target, is_wrong=True)
    response = redirect(own_address(target))
    is_https = request.headers.get("origin", "").startswith("https:")  # true behind a proxy too
    response.set_cookie(COOKIE, token.strip(), httponly=True, samesite="strict", secure=is_https)
    return response


@router.post("/sign-out")
def sign_out() -> Response:
    response = redirect("/sign-in")
    response.delete_cookie(COOKIE)
    return response
