"""The Flask application."""

import operator
import threading
from functools import lru_cache

from flask import Flask, Response, jsonify, make_response, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from kiosk.phrase import Refused
from kiosk.site import Site
from web.access import guard, language
from web.api.floor import floor_api
from web.api.metrics import metrics
from web.api.reporting import reporting
from web.api.tables import api
from web.api.tray import tray
from web.devices.camera import camera
from web.devices.chips import chips
from web.devices.technician import technician
from web.pages import pages, sign_in_page
from web.pit.routes import pit
from web.school.routes import school
from web.streams import Streams
from web.table.card import card
from web.table.screens import screens
from web.table.watching import watching

LARGEST_REQUEST = 256 * 1024

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(site: Site, *, guests: bool = False) -> Flask:
    """With `guests`, a browser may do anything without signing in. That is for the demo alone."""
    app = Flask("web")
    app.config.update(
        SITE=site,
        GUESTS=guests,
        STREAMS=Streams(),
        STOPPING=threading.Event(),
        FRAGMENTS={},
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals["remembered"] = lru_cache(maxsize=256)(operator.call)  # a macro, on the same arguments
    app.json.sort_keys = False  # type: ignore[attr-defined]
    at_the_table, for_programs = (
        (screens, watching, card, camera, chips, technician),
        (api, tray, floor_api, metrics, reporting),
    )
    for blueprint in (pages, *at_the_table, *for_programs, pit, school):
        app.register_blueprint(blueprint)
    app.before_request(guard)
    app.after_request(_protect)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Refused, _refused)
    return app


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    why = f"a request is at most {(request.max_content_length or 0) // 1024} KB" if status == 413 else error.description
    response = _error(status, why or "", why if status in (400, 409) else None)
    response.headers.update([(name, value) for name, value in error.get_headers() if name == "Allow"])
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refused(error: Refused) -> Response:
    return _error(error.status, str(error.reason), language()(error.reason))


def _error(status: int, english: str, message: str | None) -> Response:
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return make_response(jsonify({"error": english} | ({"message": message} if message else {})), status)
    if status in (401, 403):
        return make_response(sign_in_page(), status)
    return make_response(render_template("error.html", _=language(), status=status, why=message), status)
