"""Setting a camera up, and its picture beside a doubt.

`setting_up` is imported only where it is needed: OpenCV is slow to load, and a table with a shoe has no use for it.
"""

from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from flask import Blueprint, Response, abort, current_app, jsonify, render_template, request, url_for

from hardware.camera.arc import HEIGHT, WIDTH, arc
from kiosk.formats.layout import OutlinedCard, Size, parse_zones
from web.access import allow, json_body, language, station_named

if TYPE_CHECKING:
    from kiosk.station.camera import Camera

camera = Blueprint("camera", __name__, url_prefix="/tables/<name>/camera")

Marks = Annotated[list[OutlinedCard], msgspec.Meta(max_length=200)]


class ShownTable(msgspec.Struct):
    """What the page knows of the table that it shows."""

    size: Size | None = None
    printed: Marks | None = None  # if not given, those in the saved picture


class Laying(msgspec.Struct, forbid_unknown_fields=True):
    size: Size
    cards: Marks
    swaps: int = 0


def _watcher(name: str) -> "Camera":
    return station_named(name).camera or abort(404, "this table has no camera")


def _at_a_closed_table(name: str) -> "Camera":
    """Cards laid to try the camera must not become a round, and a technician has no business watching one."""
    watcher = _watcher(name)
    return watcher if station_named(name).state.closed else abort(409, "the table must be closed first")


def _image(picture: bytes | None) -> Response:
    return Response(picture or abort(404, "the camera gives no picture"), mimetype="image/jpeg")


@camera.get("/zones/<int:zone>")
@allow("dealer", "pit")
def zone_picture(name: str, zone: int) -> Response:
    state = station_named(name).state
    disputed = next((each.spot for each in state.follower.disagreements), "")
    return _image(state.spots.news[disputed].picture if disputed in state.spots.news else _watcher(name).picture(zone))


@camera.get("")
@allow("technician", "pit")
def page(name: str) -> str:
    from kiosk.station import setting_up

    watcher, closed = _watcher(name), station_named(name).state.closed
    size, printed = setting_up.saved_table(watcher) if closed else (None, [])
    setup = {"zones": watcher.zones, "size": size, "printed": printed, "arc": arc(), "arcSize": (WIDTH, HEIGHT)}
    # In the demo, whoever sets the camera up is the dealer too.
    then = url_for("watching.page" if current_app.config["GUESTS"] and closed else ".page", name=name)
    setup = msgspec.to_builtins(setup)
    return render_template("camera.html", _=language(), name=name, closed=closed, setup=setup, then=then)


@camera.get("/picture")
@allow("technician", "pit")
def picture(name: str) -> Response:
    return _image(_at_a_closed_table(name).picture())


@camera.route("/trial", methods=["GET", "POST"])
@allow("technician", "pit")
def trial(name: str) -> Response:
    from kiosk.station import setting_up

    watcher, fault = _at_a_closed_table(name), station_named(name).state.camera_fault
    printed = json_body(ShownTable).printed if request.method == "POST" else None
    found = setting_up.try_cards(watcher, printed or [], fault, quick="quick" in request.args)
    _at_a_closed_table(name)  # reading a picture takes a moment
    return jsonify(msgspec.to_builtins(found._asdict() | {"verdict": language()(found.verdict)}))


@camera.post("/proposal")
@allow("technician", "pit")
def proposal(name: str) -> Response:
    from kiosk.station import setting_up

    _at_a_closed_table(name)
    laying, boxes = json_body(Laying), station_named(name).state.rules.boxes
    zones, note = setting_up.propose(laying.cards, laying.size, boxes, laying.swaps)
    return jsonify(zones=zones, message=language()(note))


@camera.post("/layout")
@allow("technician", "pit")
def layout(name: str) -> tuple[Response, int]:
    """The body is the zones by name, and beside them the fields of a `ShownTable`."""
    from kiosk.station import setting_up

    watcher, felt, _ = _at_a_closed_table(name), json_body(ShownTable), language()
    zones = parse_zones({k: v for k, v in json_body(dict[str, Any]).items() if k not in ShownTable.__struct_fields__})
    printed = setting_up.saved_table(watcher)[1] if felt.printed is None else felt.printed
    try:
        setting_up.save(watcher, zones, felt.size, printed)
    except setting_up.NotEmpty as error:
        return jsonify(error=str(error), message=_(error.reason), cards=msgspec.to_builtins(error.cards)), 409
    return jsonify(message=_("Saved. Open the table to play.")), 200
