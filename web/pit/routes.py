"""The pit's routes, under one prefix."""

from flask import Blueprint, abort, request

from web.access import asker
from web.pit.cards import cards
from web.pit.control import control
from web.pit.floor import floor
from web.pit.players import players
from web.pit.recall import recall
from web.pit.reports import reports

pit = Blueprint("pit", __name__, url_prefix="/pit")
for part in (floor, recall, reports, cards, players, control):
    pit.register_blueprint(part)


@pit.before_request
def _whole_floor_only() -> None:
    """These pages show every table, and can make a token for any."""
    if request.endpoint and asker().table:
        abort(403, "this token is for one table only")
