"""The table card, for other systems."""

from decimal import Decimal
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, abort, jsonify, request
from msgspec.structs import replace

from kiosk.accounts.tray import Kind, Slip, TableCard, counted, voiding
from kiosk.game.money import write_amount
from kiosk.game.report import optional_amount
from kiosk.people.roles import WATCHERS
from kiosk.pit.queries.takings import FiledCard, filed_card
from kiosk.pit.sync import kiosks
from kiosk.table.actions import slips
from web.access import allow, asker, by_bearer, json_body, site
from web.api.tables import LONGEST_TEXT, answer, short
from web.pit import common

tray = Blueprint("tray", __name__, url_prefix="/api/v1/tables/<name>/tray")

Number = Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class PostedSlip(msgspec.Struct, forbid_unknown_fields=True):
    kind: Kind
    chips: dict[str, int] = {}
    amount: str | float | None = None
    card: Number | None = None
    slip: Number | None = None  # to void
    reason: Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)] = ""


@tray.post("")
@allow("pit")
def write(name: str) -> tuple[Response, int]:
    if not by_bearer():  # a person's slip needs two signatures
        abort(403, "posting a slip needs a bearer token")
    posted, who = json_body(PostedSlip), asker()
    if posted.kind == "void":
        slip = voiding(posted.slip or abort(400, "a void needs the slip's number"), posted.reason)
    else:
        slip = counted(posted.kind, posted.chips, None if posted.amount is None else str(posted.amount))
    slip, once = replace(slip, card=posted.card or 0, signed=(who.name,)), request.headers.get("Idempotency-Key")
    if station := site().stations.get(name):
        with station.table() as table:
            reply = table.obey(who.name, lambda draft: slips.write(draft, [slip]), short(once, "Idempotency-Key"))
        if reply.status != 200:
            return answer(reply, station.state.rules.currency)
    elif not site().pit.last_filed(name):
        abort(404, "there is no such table")
    elif not kiosks.send_slip(site().pit, name, slip, who.name, short(once, "Idempotency-Key")):
        return jsonify(waiting=True), 202
    found = _filed(name, posted.card)
    return jsonify(_plain(name, found) if found else {}), 200


@tray.get("")
@allow(*WATCHERS)
def read(name: str) -> Response:
    return jsonify(_plain(name, _filed(name, common.number("card")) or abort(404, "the table has no such card")))


def _filed(name: str, number: int | None) -> FiledCard | None:
    site().catch_up()
    with site().journal.database.reading() as connection:
        return filed_card(connection, name, number)


def _plain(table: str, filed: FiledCard) -> dict[str, Any]:
    card, takings = filed
    hold = takings.hold if takings else None
    totals: dict[str, Decimal | None] = {
        "opener": card.total("opener") if card.standing("opener") else None,
        "fills": card.total("fill"),
        "credits": card.total("credit"),
        "drop": card.drop,
        "closer": card.total("closer") if card.standing("closer") else None,
        "win": card.win,
        "unexplained": takings.unexplained if takings else None,
    }
    return {
        "table": table,
        "card": card.number,
        "currency": card.currency,
        **{name: optional_amount(amount) for name, amount in totals.items()},
        "drop_counted": bool(card.standing("drop")),
        "hold_percent": None if hold is None else float(hold),
        "recorded_percent": takings.recorded_percent if takings else None,
        "slips": [_slip(card, slip) for slip in card.slips],
    }


def _slip(card: TableCard, slip: Slip) -> dict[str, Any]:
    told = {"slip": slip.number, "kind": slip.kind, "time": slip.time, "signed": slip.signed}
    if slip.kind == "void":
        return told | {"voids": slip.voids, "reason": slip.reason}
    chips = {write_amount(value): count for value, count in slip.chips.items()}
    return told | {"chips": chips, "total": write_amount(slip.total), "void": bool(slip.lost or card.void_of(slip))}
