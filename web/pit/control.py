"""People and tokens, and the pit's own journal."""

from collections.abc import Callable
from typing import Literal

import msgspec
from flask import Blueprint, Response, abort, current_app, jsonify, request

from kiosk.clock import millis
from kiosk.people.roles import LAST_NUMBER, PERSON_ROLES, TOKEN_ROLES, WATCHERS, useful_roles
from kiosk.phrase import Illegal
from kiosk.pit import notes
from kiosk.pit.personnel import Personnel
from kiosk.pit.sync import kiosks
from web.access import allow, asker, json_body, language, site
from web.clock import wall_clock
from web.pit import common
from web.pit.common import page
from web.streams import polling, stream

control = Blueprint("control", __name__)

_PAGE = 100
_PERSON = f"/people/<int(max={LAST_NUMBER}):number>"


class PersonForm(msgspec.Struct, forbid_unknown_fields=True):
    role: Literal[PERSON_ROLES]  # type: ignore[valid-type]
    name: str = ""
    pin: str = ""
    badge: str = ""
    no_badge: str = ""  # a tick


class TokenForm(msgspec.Struct, forbid_unknown_fields=True):
    role: Literal[TOKEN_ROLES]  # type: ignore[valid-type]
    table: str = ""


class Revoking(msgspec.Struct, forbid_unknown_fields=True):
    table: str = ""  # one at the token's kiosk, unless it is this server's


@control.get("/people")
@allow("pit")
def people() -> str:
    everyone = {person.number: person for person in site().staff.roster().people}
    with site().journal.database.reading() as connection:
        untold = [table for table in kiosks.silent_on_tokens(connection) if table not in site().stations]
    return page(
        "people",
        everyone=dict(sorted(everyone.items())),
        tokens=_personnel().tokens(),
        untold=untold,
        millis=millis,
        live=_lists_renderer()(_look_at_lists()()),
        copied=site().config.pit,
        person_roles=PERSON_ROLES,
        token_roles=useful_roles(site().config),
        has_tables=bool(site().stations),
    )


@control.get("/people/events")
@allow("pit")
def lists() -> Response:
    return stream(polling(_look_at_lists(), 1), _lists_renderer())


@control.post("/people")
@allow("pit")
def add() -> Response:
    form = json_body(PersonForm)
    _own_staff().add(form.name, form.role, form.pin.strip() or None, form.badge.strip() or None)
    return jsonify({})


@control.post(_PERSON)
@allow("pit")
def change(number: int) -> Response:
    form = json_body(PersonForm)
    pin, badge = form.pin.strip() or None, form.badge.strip() or None
    if number == asker().person and form.role != "pit":
        raise Illegal("you cannot take your own role away: ask another supervisor")
    if number == asker().person and form.no_badge and not (pin or badge or _personnel().person(number).pin):
        raise Illegal("a person needs a PIN or a badge")
    _own_staff().change(number, form.role, pin, badge, form.name or None, no_badge=bool(form.no_badge))
    return jsonify({})


@control.post(f"{_PERSON}/remove")
@allow("pit")
def remove(number: int) -> Response:
    """The form has a field for each token of theirs that is to be revoked."""
    if number == asker().person:
        raise Illegal("you cannot take your own role away: ask another supervisor")
    _own_staff().remove(number, json_body(dict[str, str]) if request.data else ())
    return jsonify({})


@control.post("/tokens")
@allow("pit")
def issue() -> Response:
    form = json_body(TokenForm)
    if form.role not in useful_roles(site().config):
        raise Illegal("this server has no table: make that token at the table's own kiosk")
    return jsonify(show=_personnel().issue(form.role, form.table.strip() or None))


@control.post(f"/tokens/<int(max={2**53}):number>/revoke")
@allow("pit")
def revoke(number: int) -> Response:
    table = json_body(Revoking).table if request.data else ""
    _personnel().revoke(f"{number}@{table}" if table else str(number))
    return jsonify({})


@control.get("/log")
@allow(*WATCHERS)
def log() -> str:
    journal = site().journal
    last = journal.latest(notes.PIT, before=common.number("before"))
    entries = journal.page(notes.PIT, after=last.seq - _PAGE, limit=min(_PAGE, last.seq))[::-1] if last else []
    lines = [(entry, millis(entry.time), notes.text_of(entry)) for entry in entries]
    return page("log", lines=lines)


def _personnel() -> Personnel:
    return Personnel(site().config, site().journal.database, asker())


def _own_staff() -> Personnel:
    return abort(409, "people are managed at the pit server") if site().config.pit else _personnel()


def _look_at_lists() -> Callable[[], dict[str, object]]:
    here, personnel = site(), _personnel()
    return lambda: {"behind": personnel.behind(), "uplink": here.out_of_touch}


def _lists_renderer() -> Callable[[dict[str, object]], str]:
    template, tools = (
        current_app.jinja_env.get_template("pit/live_lists.html"),
        {"_": language(), "clock": wall_clock()},
    )
    return lambda lists: template.render(tools | lists)
