"""The one way in which the server asks anything of another. It follows no redirect."""

import json
import ssl
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import certifi

TIMEOUT_SECONDS = 10
_MOST_BYTES = 64 * 1024


class Answer(NamedTuple):
    status: int  # 0 if none came. Why is not kept: an error's text could quote a secret address
    headers: Mapping[str, str] = {}  # with names in lower case
    body: bytes = b""


Send = Callable[[str, Any], Answer]


@cache
def _trust() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # python.org's macOS build comes with none
    return context


def send(url: str, body: Any) -> Answer:
    """POST the body as JSON, or with None, GET."""
    parts = urlsplit(url)
    path = f"{parts.path}?{parts.query}".removesuffix("?")
    headers = {"User-Agent": f"Tableside/{version('tableside')}"}
    connection = (
        HTTPSConnection(parts.netloc, timeout=TIMEOUT_SECONDS, context=_trust())
        if parts.scheme == "https"
        else HTTPConnection(parts.netloc, timeout=TIMEOUT_SECONDS)
    )
    try:
        with closing(connection):
            if body is None:
                connection.request("GET", path, headers=headers)
            else:
                headers["Content-Type"] = "application/json"
                connection.request("POST", path, json.dumps(body), headers)
            response = connection.getresponse()
            named = {name.lower(): value for name, value in response.getheaders()}
            return Answer(response.status, named, response.read(_MOST_BYTES))
    except (OSError, HTTPException):
        return Answer(0)
