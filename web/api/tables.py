"""A table's state, its keys and its posted moves."""

import io

import msgspec
from flask import Blueprint, Response, abort, jsonify, request

from kiosk.formats.files import decode_lines
from kiosk.journal.journal import Reply
from kiosk.people.roles import WATCHERS
from kiosk.phrase import Phrase, Refused
from kiosk.table.actions.posted import foresee
from kiosk.table.draft import Approval
from kiosk.views.view import plain, view
from web.access import allow, asker, by_bearer, json_body, language, site, station_named

api = Blueprint("api", __name__, url_prefix="/api/v1/tables/<name>")

LONGEST_TEXT = 200  # of a key, a request's id or a reason


class Floor(msgspec.Struct, forbid_unknown_fields=True):
    code: str  # a staff number, or a badge
    reason: str
    pin: str = ""


class Press(msgspec.Struct, forbid_unknown_fields=True):
    key: str
    id: str | None = None
    state: str | None = None
    floor: Floor | None = None


@api.get("")
@allow("dealer", "display", *WATCHERS)
def table(name: str) -> Response:
    if station := site().stations.get(name):
        return jsonify(plain(view(station.state, asker().role, station.config.chips)))
    watched = site().floor.watched(name) or abort(404, "there is no such table")
    if asker().role == "display":  # what the table reported is the pit's view, which is not for players
        abort(403, "a players' display must ask the table's own kiosk")
    live = watched.live or abort(503, "the table has not reported how it stands yet")
    return jsonify(plain(live.view) | {"silence": watched.silence})


@api.post("/moves")
@allow("dealer", "pit")
def moves(name: str) -> tuple[Response, int]:
    if not by_bearer():  # else a signed-in dealer could void a round without the floor
        abort(403, "posting moves needs a bearer token")
    station, lines, who = station_named(name), _lines(), asker()
    request_id = short(request.headers.get("Idempotency-Key"), "Idempotency-Key")
    if who.role == "pit":
        foresee(station.state.rules, lines)
    with station.table() as table:
        reply = table.post(lines, who.name, pit=who.role == "pit", request=request_id)
    return answer(reply, station.state.rules.currency)


@api.post("/keys")
@allow("dealer", "pit")
def keys(name: str) -> tuple[Response, int]:
    station, who = station_named(name), asker()
    press = json_body(Press) if request.is_json else Press("".join(_lines()))
    key = short(press.key.strip(), "a key") or ""
    request_id = short(press.id or request.headers.get("Idempotency-Key"), "an id")
    approval = _approval(press.floor) if press.floor else None
    with station.table() as table:
        if who.deals:
            table.take_over(who.name, who.person)
        reply = table.press(key, who.name, request=request_id, made_on=press.state, approval=approval)
    return answer(reply, station.state.rules.currency)


def _approval(floor: Floor) -> Approval:
    reason = short(" ".join(floor.reason.split()), "a reason")
    if not (reason and reason.isprintable()):
        raise Refused("the floor must give a reason")
    supervisor = site().staff.recognise(floor.code, floor.pin)
    if supervisor.role != "pit":
        raise Refused("{name} is not a floor supervisor", name=supervisor.name)
    return Approval(supervisor.name, reason)


def _lines() -> list[str]:
    return list(decode_lines(io.BufferedReader(io.BytesIO(request.get_data()))))


def short(text: str | None, what: str) -> str | None:
    if text and len(text) > LONGEST_TEXT:
        abort(400, f"{what} is at most {LONGEST_TEXT} characters")
    return text


def answer(reply: Reply, currency: str = "EUR") -> tuple[Response, int]:
    """A refusal's `error` is in English, and its `message` in the screen's language."""
    body = dict(reply.body)
    if reason := body.pop("reason", None):
        body["message"] = language(currency)(msgspec.convert(reason, Phrase))
    return jsonify(body), reply.status
