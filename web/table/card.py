"""The table card on the table's own screen. Each slip is signed by a dealer and a supervisor."""

import re
import secrets
from decimal import Decimal
from typing import cast, get_args

from flask import Blueprint, Response, abort, jsonify, render_template, url_for
from msgspec.structs import replace

from kiosk.accounts.chips import usual_tray
from kiosk.accounts.tray import TITLES, Kind, Slip, counted, voiding
from kiosk.clock import millis
from kiosk.phrase import Malformed, Refused, quoted, say
from kiosk.table.actions import slips
from web.access import allow, asker, json_body, language, site, station_named
from web.api.tables import answer, short
from web.clock import wall_clock
from web.pit import common

card = Blueprint("card", __name__, url_prefix="/tables/<name>/card")

NOTES = tuple(map(Decimal, (1, 2, 5, 10, 20, 50, 100, 200, 500)))


@card.get("")
@allow("dealer", "pit")
def show(name: str) -> str:
    """The win is not on it: that is for the pit's pages."""
    station, cards = station_named(name), slips.recent_cards(site().journal, name)
    rules, latest = station.state.rules, max(cards, default=0)
    number = common.number("card") or latest
    shown = cards.get(number) or (abort(404, "the table has no such card") if number else None)
    kinds: list[Kind] = ["opener"] if number == latest and not (shown and shown.is_open) else []
    if shown and not shown.standing("opener"):
        kinds = ["opener"]
    elif shown:
        kinds += (
            ["fill", "credit", "marker", "closer", "drop", "void"]
            if shown.is_open
            else ["drop", "fill", "credit", "void"]
        )
    kind = common.choice("kind", get_args(Kind), kinds[0])
    kind = kind if kind in kinds else kinds[0]
    tray = station.config.chips or usual_tray(rules.smallest_chip)
    return render_template(
        "card.html",
        _=language(shown.currency if shown else rules.currency),
        clock=wall_clock(),
        name=name,
        card=shown,
        around=[each if each in cards else None for each in (number - 1, number + 1)],
        latest=number == latest,
        kinds=kinds,
        kind=kind,
        values=NOTES if kind == "drop" else () if kind == "marker" else sorted(tray),
        undropped=kind == "drop" and slips.awaits_its_drop(cards, number - 1),
        titles=TITLES,
        millis=millis,
        id=secrets.token_hex(8),
    )


@card.post("")
@allow("dealer", "pit")
def write(name: str) -> tuple[Response, int]:
    """The form has `kind`, a field such as `count 25` for each value, and a code and a PIN for each signature."""
    station, form = station_named(name), json_body(dict[str, str])
    slip = replace(_slip(form), card=_whole(form.get("card", "")))
    slip = replace(slip, signed=(_signature(form, "dealer"), _signature(form, "pit")))
    written = [slip, *[replace(slip, kind="opener", card=0)] * (slip.kind == "closer" and "reopen" in form)]
    with station.table() as table:
        reply = table.obey(asker().name, lambda draft: slips.write(draft, written), short(form.get("id"), "an id"))
    if reply.status != 200:  # the refusal is kept under the form's id, so a second try needs another
        return answer(reply._replace(body=reply.body | {"id": secrets.token_hex(8)}), station.state.rules.currency)
    return jsonify(go=url_for(".show", name=name, card=slip.card or None)), 200


def _slip(form: dict[str, str]) -> Slip:
    if (kind := form.get("kind")) not in get_args(Kind):
        abort(400, f"kind must be one of {', '.join(get_args(Kind))}")
    if kind == "void":
        return voiding(_whole(form.get("slip", "")), form.get("reason", ""))
    counts = {key[6:]: _whole(text) for key, text in form.items() if key.startswith("count ") and text.strip()}
    return counted(cast(Kind, kind), counts, form.get("amount", "").strip() or None)


def _whole(text: str) -> int:
    if not re.fullmatch(r"[0-9]{0,15}", text.strip()):
        raise Malformed(say("{text} is not a whole number", text=quoted(text)))
    return int(text.strip() or 0)


def _signature(form: dict[str, str], role: str) -> str:
    person = site().staff.recognise(form.get(f"{role} code", "").strip(), form.get(f"{role} pin", ""))
    if person.role != role:
        why = say("{name} is not a dealer") if role == "dealer" else say("{name} is not a floor supervisor")
        raise Refused(why.text, name=person.name)
    return person.name
