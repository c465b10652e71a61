"""Signing in and out, and the pages that need no token."""

import msgspec
from flask import Blueprint, Response, g, jsonify, redirect, render_template, request, url_for
from werkzeug import Response as AnyResponse

from kiosk.people.roles import WATCHERS
from kiosk.people.staff import NotRecognised
from kiosk.people.tokens import SCREEN
from web.access import ANYONE, allow, cookie_name, json_body, language, site, stations
from web.api.openapi import description
from web.clock import wall_clock

pages = Blueprint("pages", __name__)


class SignIn(msgspec.Struct, forbid_unknown_fields=True):
    code: str  # a staff number, a badge or a token
    pin: str = ""
    table: str = ""  # the one being taken over


@pages.get("/healthz")
@allow(ANYONE)
def health() -> tuple[Response, int]:
    ready = all(station.ready for station in site().stations.values())
    return jsonify(ready=ready), 200 if ready else 503


@pages.get("/api/v1/openapi.json")
@allow(ANYONE)
def openapi() -> Response:
    return jsonify(description())


@pages.get("/")
@allow(ANYONE)
def home() -> str | AnyResponse:
    who = g.who
    if who is None or who.role == "table":
        return sign_in_page()
    if who.role in ("trainee", "instructor"):
        return redirect(url_for("school.home"))
    if who.role in WATCHERS and not who.table:
        return redirect(url_for("pit.floor.tables"))
    if who.role == "surveillance":  # whose token is for one table's feed
        return sign_in_page()
    if who.role == "technician":
        return redirect(url_for("technician.devices"))
    names = list(stations())
    page = "screens.display" if who.role == "display" else "screens.table"
    if len(names) == 1:
        return redirect(url_for(page, name=names[0]))
    return render_template("tables.html", _=language(), names=names, page=page)


def sign_in_page() -> str:
    names = list(site().stations)
    table = (request.view_args or {}).get("name") or (names[0] if len(names) == 1 else "")
    table, uplink = table if table in names else "", site().out_of_touch
    return render_template("sign_in.html", _=language(), table=table, uplink=uplink, clock=wall_clock())


@pages.post("/sign-in")
@allow(ANYONE)
def sign_in() -> Response:
    staff, tokens, form = site().staff, site().tokens, json_body(SignIn)
    code = form.code.strip()
    who = tokens.identify(code, browser=False) if code.startswith("bk_") else staff.recognise(code, form.pin)
    if who is None:
        raise NotRecognised("that token is not known")
    if who.role == "table":
        raise NotRecognised("that token is not one for a screen")
    tokens.sign_out(request.cookies.get(cookie_name(), ""))
    if who.deals and form.table in site().stations:
        with site().stations[form.table].table() as table:
            table.take_over(who.name, who.person)
    response = jsonify(name=who.name)
    response.set_cookie(
        cookie_name(), tokens.sign_in(who), SCREEN, httponly=True, samesite="Strict", secure=request.is_secure
    )
    return response


@pages.post("/sign-out")
@allow(ANYONE)
def sign_out() -> Response:
    site().tokens.sign_out(request.cookies.get(cookie_name(), ""))
    for station in site().stations.values():
        if g.who and g.who.person and station.state.dealer.is_(g.who.name, g.who.person):
            with station.table() as table:
                table.take_over("")
    response = jsonify({})
    response.delete_cookie(cookie_name())
    return response
