"""The Flask application."""

import threading

from flask import Flask, Response, jsonify, make_response, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from kiosk.game.phrase import Refused
from kiosk.journal.database import StorageError
from kiosk.roles import Identity
from kiosk.site import Site
from kiosk.staff import TooManyTries
from web.access import guard, language
from web.api import api
from web.camera import camera
from web.pages import pages, sign_in_page
from web.reporting import reporting
from web.school.routes import school
from web.screens import screens
from web.streams import MOST_STREAMS
from web.technician import technician

LARGEST_REQUEST = 256 * 1024

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(site: Site, guest: Identity | None = None) -> Flask:
    """`guest` is who a browser is before it signs in. Only the demo has one."""
    app = Flask("web")
    app.config.update(
        SITE=site,
        GUEST=guest,
        STREAMS=threading.Semaphore(MOST_STREAMS),
        STOPPING=threading.Event(),
        FRAGMENTS={},
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.json.sort_keys = False  # type: ignore[attr-defined]
    for blueprint in (pages, screens, camera, technician, api, reporting, school):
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
    why = f"a request is at most {LARGEST_REQUEST // 1024} KB" if status == 413 else error.description
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        response = make_response(jsonify(error=why), status)
    elif status in (401, 403):
        response = make_response(sign_in_page(), status)
    else:
        response = make_response(render_template("error.html", _=language(), status=status), status)
    response.headers.update([(name, value) for name, value in error.get_headers() if name == "Allow"])
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refused(error: Refused) -> tuple[Response, int]:
    status = 503 if isinstance(error, StorageError) else 429 if isinstance(error, TooManyTries) else 403
    return jsonify(error=str(error.reason), message=language()(error.reason)), status
