"""The dealer's screen and the players' display."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, current_app, jsonify, render_template, url_for
from markupsafe import Markup

from kiosk.game.house_rules import house_rules, pay_tables
from kiosk.station.station import Station
from kiosk.table.state import State
from kiosk.views.view import view
from web.access import allow, asker, language, station_named
from web.language import Language
from web.streams import stream
from web.table.sheets.menu import Menu, offers

screens = Blueprint("screens", __name__, url_prefix="/tables/<name>")


@screens.get("")
@allow("dealer", "pit")
def table(name: str) -> str:
    station = station_named(name)
    return render_template("table.html", _=language(), name=name, live=renderer(station, asker().role)(station.state))


@screens.post("/dealer")
@allow("dealer", "pit")
def take_over(name: str) -> Response:
    with station_named(name).table() as chosen:
        if asker().deals:
            chosen.take_over(asker().name, asker().person)
    return jsonify(go=url_for(".table", name=name))


@screens.get("/events")
@allow("dealer", "pit")
def table_events(name: str) -> Response:
    return _follow(station_named(name), asker().role)


@screens.get("/display")
@allow("dealer", "pit", "display")
def display(name: str) -> str:
    station = station_named(name)
    return render_template("display.html", _=language(), name=name, live=renderer(station, "display")(station.state))


@screens.get("/display/events")
@allow("dealer", "pit", "display")
def display_events(name: str) -> Response:
    return _follow(station_named(name), "display")


@screens.get("/sheet/<path:path>")
@allow("dealer", "pit")
def sheet(name: str, path: str) -> str:
    station = station_named(name)
    state = station.state
    _ = language(state.rules.currency)
    found = Menu(view(state, asker().role, station.config.chips), state, station.config, _).open(path)
    return render_template("parts/sheet.html", _=_, sheet=found or abort(404, "there is no such sheet"))


def _follow(station: Station, role: str) -> Response:
    render = renderer(station, role)

    def wait(shown: State | None) -> State:
        state = station.wait(lambda state: state is not shown or station.coming, 1)
        if state is shown and (coming := station.coming):
            render(coming)  # while the disk is at work. It is sent only once it is the table's state
            state = station.wait(lambda _: station.coming is not coming, 1)
        return state

    return stream(wait, render)


def renderer(station: Station, role: str) -> Callable[[State], str]:
    """Renders with no request at hand, and once for all the screens that show the same thing."""
    templates, code = current_app.jinja_env, language().code
    rendered = current_app.config["FRAGMENTS"].setdefault((station.config.name, role, code), {})

    felt = templates.get_template("parts/felt.html").module

    def part(template: str, which: object, **values: object) -> Markup:
        """A card changes a box or two, so the other parts keep their HTML. The keys often go back to how they were."""
        kept: list[tuple[object, Markup]] = rendered.get(which, [])
        for before, html in kept:
            if before == values:
                return html
        html = Markup(templates.get_template(template).render(values, felt=felt))
        rendered[which] = [(values, html), *kept[:2]]
        return html

    def render(state: State) -> str:
        shown, html = rendered.get("screen", (None, ""))
        if shown is not state:
            html = templates.get_template("parts/display.html" if role == "display" else "parts/screen.html").render(
                _=Language(code, state.rules.currency),
                view=view(state, role, station.config.chips),
                rules=state.rules,
                house_rules=house_rules,
                pay_tables=pay_tables,
                offers=offers,
                part=part,
                felt=felt,
            )
            rendered["screen"] = state, html
        return str(html)

    return render
