"""The floor page and its alerts, and one table watched from the pit, with its limits and rules."""

from collections.abc import Callable
from typing import Annotated, Literal
from urllib.parse import urlencode

import msgspec
from flask import Blueprint, Response, abort, current_app, jsonify, request, url_for

from kiosk.formats.rules_file import PRESETS
from kiosk.game.edges import edges
from kiosk.game.house_rules import house_rules, pay_tables
from kiosk.people.roles import WATCHERS
from kiosk.phrase import Refused, say
from kiosk.pit.queries.floor import MOST_ALERTS, POLL, Overview, Tile, Watched
from kiosk.pit.sync import kiosks, rules_form
from web.access import allow, asker, json_body, language, site
from web.clock import wall_clock
from web.pit.common import may_change, page
from web.streams import polling, stream

floor = Blueprint("floor", __name__)


class Acknowledging(msgspec.Struct, forbid_unknown_fields=True):
    alerts: Annotated[str, msgspec.Meta(pattern=rf"^[0-9]{{1,15}}( [0-9]{{1,15}}){{0,{MOST_ALERTS}}}$")]


class DoorForm(msgspec.Struct, forbid_unknown_fields=True):
    to: Literal["open", "close"]


@floor.errorhandler(rules_form.BadField)
def bad_field(error: rules_form.BadField) -> tuple[Response, int]:
    _ = language(error.currency)
    message = _("{field}: {why}", field=_(error.label), why=_(error.reason))
    return jsonify(error=str(error), message=message), error.status


@floor.get("")
@allow(*WATCHERS)
def tables() -> str:
    return page("floor", live=_floor_renderer()(site().floor.overview(fresh=True)))


@floor.get("/events")
@allow(*WATCHERS)
def events() -> Response:
    return stream(polling(site().floor.overview, POLL), _floor_renderer())


@floor.post("/acknowledge")
@allow("pit")
def acknowledge() -> Response:
    site().floor.acknowledge(list(map(int, json_body(Acknowledging).alerts.split())), asker().name)
    return jsonify({})


@floor.get("/tables/<name>")
@allow(*WATCHERS)
def table(name: str) -> str:
    watched = _watched(name)
    rules = rules_form.expected(site().pit, name, watched.live.rules) if watched.live else None
    return page(
        "table",
        rules.currency if rules else "EUR",
        name=name,
        live=_table_renderer(name)(watched),
        fields=rules_form.fields(rules) if rules else [],
        pay_fields=rules_form.pay_fields(rules) if rules else {},
        house_rules=house_rules(rules) if rules else [],
        pay_tables=pay_tables(rules) if rules else [],
        edges=edges(rules) if rules else [],
        presets=[*site().config.rule_sheets, *PRESETS],
        own=name in site().stations,
    )


@floor.get("/tables/<name>/events")
@allow(*WATCHERS)
def table_events(name: str) -> Response:
    _watched(name)
    look = site().floor.watched
    return stream(polling(lambda: look(name) or Watched(None, 0), POLL), _table_renderer(name))


@floor.post("/tables/<name>/rules")
@allow("pit")
def rules(name: str) -> Response:
    """With `review`, any change but a harmless one of limits goes to its page first."""
    form = json_body(dict[str, str])
    review, code, pin = (form.pop(key, "") for key in ("review", "second_code", "second_pin"))
    proposal = _proposal(name, form)
    if review and not (proposal.only_limits and not proposal.favours_player):
        return jsonify(go=f"{url_for('.review', name=name)}?{urlencode(proposal.typed)}")
    rules_form.order(site().pit, name, proposal, asker().name, _second(code, pin) if code else None)
    return jsonify({} if review else {"go": url_for(".table", name=name)})


@floor.get("/tables/<name>/rules")
@allow("pit")
def review(name: str) -> str:
    proposal = _proposal(name, request.args.to_dict())
    before, wanted = proposal.before, proposal.wanted
    return page(
        "review",
        wanted.currency,
        name=name,
        proposal=proposal,
        house_rules=house_rules(wanted),
        unchanged=house_rules(before),
        pay_tables=pay_tables(wanted),
        edges=edges(wanted),
        edges_now={edge.bet: edge for edge in edges(before)},
    )


def _proposal(name: str, form: dict[str, str]) -> rules_form.Proposal:
    live = _watched(name).live or abort(409, "the table has not reported its rules yet")
    return rules_form.propose(site().pit, name, live.rules, form, site().config.rule_sheets)


def _second(code: str, pin: str) -> str:
    supervisor = site().staff.recognise(code.strip(), pin)
    if supervisor.role != "pit" or supervisor.person == asker().person:
        raise Refused(say("{name} is not a second supervisor", name=supervisor.name))
    return supervisor.name


@floor.post("/tables/<name>/closed")
@allow("pit")
def close(name: str) -> Response:
    _watched(name)
    kiosks.set_closed(site().pit, name, json_body(DoorForm).to == "close", asker().name)
    return jsonify({})


def _watched(name: str) -> Watched:
    return site().floor.watched(name) or abort(404, "there is no such table")


def _floor_renderer() -> Callable[[Overview], str]:
    """For one page. Hundreds of tiles change a few at a time, so one that the page already has is not sent again."""
    templates, tools = current_app.jinja_env, {"_": language(), "clock": wall_clock(), "may_change": may_change()}
    floor, tile = templates.get_template("pit/live_floor.html"), templates.get_template("pit/tile.html")
    shown: dict[str, Tile] = {}

    def render(overview: Overview) -> str:
        nonlocal shown
        latest = {each.name: each for each in overview.tiles}
        before, shown = shown if shown.keys() == latest.keys() else {}, latest
        tiles = [
            "<i data-same></i>" if before.get(name) == each else tile.render(tools, tile=each, place=place)
            for place, (name, each) in enumerate(latest.items())
        ]
        return floor.render(tools, overview=overview, by_name=latest, tiles="".join(tiles))

    return render


def _table_renderer(name: str) -> Callable[[Watched], str]:
    template, tools = (
        current_app.jinja_env.get_template("pit/live_table.html"),
        {"_": language(), "may_change": may_change()},
    )
    return lambda watched: template.render(tools, name=name, **watched._asdict())
