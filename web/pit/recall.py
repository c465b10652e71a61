"""Finding a round and laying it open. Its cards amount to a count, so each reading of them is journalled first."""

from flask import Blueprint, Response, abort, jsonify, request, url_for
from sqlalchemy import Connection

from kiosk.clock import millis
from kiosk.game.house_rules import house_rules, pay_tables
from kiosk.journal.ruling import MOST_LINES, Ruling
from kiosk.people.roles import LAST_NUMBER, WATCHERS
from kiosk.phrase import Illegal, Phrase, say
from kiosk.pit import notes
from kiosk.pit.projections import alerts
from kiosk.pit.projections.marks import ANY_ALERT, Mark
from kiosk.pit.queries.dispute import lay_open
from kiosk.pit.queries.export import as_script, joined
from kiosk.pit.queries.recall import PAGE, Filed, Search, filed, find, neighbours, told
from kiosk.pit.sync import orders, pictures
from web.access import allow, asker, json_body, site
from web.clock import wall_clock
from web.pit import common
from web.pit.common import page

recall = Blueprint("recall", __name__, url_prefix="/rounds")

MARKS = {
    Mark.FLOOR: say("Floor call"),
    Mark.MISPAY: say("Mispay"),
    Mark.OVERPAID: say("Overpaid"),
    Mark.UNDERPAID: say("Underpaid"),
    Mark.CORRECTION: say("Corrected"),
    Mark.REPAID: say("Payment keyed again"),
    Mark.CHANGED: say("Stake changed"),
    Mark.LATE: say("Late stake"),
    Mark.APPROVAL: say("Large win"),
    Mark.OUTSIDE_LIMITS: say("Bet outside the limits"),
    Mark.VOID: say("Void"),
    Mark.NOT_FOLLOWED: say("Not followed"),
    Mark.DEVICE: say("Device down"),
    Mark.WITNESSES: say("Witnesses disagreed"),
    Mark.IRREGULARITY: say("Irregularity"),
    Mark.UNRECORDED: say("Stakes not recorded"),
}
_MASKS = {"": 0, "any": ANY_ALERT} | {str(mark.name).lower(): int(mark) for mark in Mark}


def link(search: Search, alert: str = "") -> str:
    """To the rounds that a line of a report counts."""
    times = {"since": search.since, "until": search.until}
    return url_for(
        "pit.recall.rounds",
        table=search.table,
        dealer=search.dealer or None,
        nobody=1 if search.dealer == "" else None,
        person=search.person,
        box=search.box,
        currency=search.currency,
        alert=alert or None,
        **{name: wall_clock().link(time) for name, time in times.items() if time is not None},  # type: ignore[arg-type]
    )


@recall.get("")
@allow(*WATCHERS)
def rounds() -> str:
    if (marks := _MASKS.get(common.text("alert") or "")) is None:
        abort(400, f"alert must be one of {', '.join(filter(None, _MASKS))}")
    search = Search(
        common.text("table"),
        common.dealer(),
        common.number("box", 7),
        marks,
        _time("since"),
        _time("until"),
        common.number("round"),
        common.number("after"),
        0 if common.text("person") == "0" else common.number("person", LAST_NUMBER),
        common.text("currency"),
        (common.text("player") or "").upper(),
    )
    with site().journal.database.reading() as connection:
        found = find(connection, search)
    more = url_for(".rounds", **(_asked() | {"after": found[PAGE - 1].id})) if found[PAGE:] else None  # type: ignore[arg-type]
    lists = {"tables": site().pit.tables(), "dealers": common.dealers(), "marks": MARKS}
    return page("rounds", found=found[:PAGE], more=more, search=search, **lists)


@recall.get("/<int:id>")
@allow(*WATCHERS)
def round(id: int) -> str:
    found, journal = _filed(id), site().journal
    _note(say("Read round {number} of {table}", number=found.number, table=found.table))
    with journal.database.reading() as connection:
        (record, entries), around = told(connection, found), neighbours(connection, found)
        waiting = _ruling_waits(connection, found)
        raised = alerts.of_round(connection, found.table, found.number, found.hash)
    left_behind = all(
        each.hash != found.hash for each in journal.rounds(found.table, range(found.number, found.number + 1))
    )
    dispute = lay_open(record, entries)
    if dispute.filmed and not left_behind:
        with journal.database.writing(found.table) as connection:
            pictures.ask(connection, entries[0], found.hash, asker().name)
    rules = record.opening.rules
    return page(
        "round",
        rules.currency,
        round=found,
        dispute=dispute,
        left_behind=left_behind,
        around=around,
        waiting=waiting,
        play="\n".join(joined([str(move) for move in record.parsed() if move.verb not in ("bet", "side", "void")])),
        alerts=raised,
        house_rules=house_rules(rules),
        pay_tables=pay_tables(rules),
        now=site().pit.now(),
    )


@recall.post("/<int:id>/ruling")
@allow("pit")
def rule(id: int) -> Response:
    """The form has `revision`, `reason`, `play`, perhaps `void`, and for each stake a field such as `bet 1a`."""
    found, form, pit = _filed(id), json_body(dict[str, str]), site().pit
    reason, revision = " ".join(form.get("reason", "").split()), form.get("revision", "")
    if not (0 < len(reason) <= 200 and reason.isprintable()):
        raise Illegal("the floor must give a reason")
    stakes = {name: text.strip() for name, text in form.items() if name.startswith(("bet ", "side "))}
    lines = [f"{name} {text}" for name, text in stakes.items() if text != "0" and (text or name.startswith("bet"))]
    lines += [*filter(str.strip, form.get("play", "").splitlines()), *["void"] * ("void" in form)]
    if len(lines) > MOST_LINES:
        raise Illegal("a round has at most {limit} lines", limit=MOST_LINES)
    with notes.noting(pit.database, asker().name, pit.clock) as notebook:
        if _ruling_waits(notebook.connection, found):
            raise Illegal("a correction of this round is already on its way to the table")
        record = told(notebook.connection, found)[0]
        ruling = Ruling(
            record.number, record.time, record.revision if revision == str(record.revision) else 0, lines, reason
        )
        ruling.applied(record, asker().name)
        orders.give(notebook.connection, found.table, orders.for_ruling(asker().name, ruling))
        text = say("Corrected round {number} of {table}: {why}", number=found.number, table=found.table, why=reason)
        notebook.note("order", text)
    return jsonify({})


@recall.get("/<int:id>/ruling")
@allow(*WATCHERS)
def ruling_waits(id: int) -> Response:
    found = _filed(id)
    with site().journal.database.reading() as connection:
        return jsonify(waiting=_ruling_waits(connection, found))


def _ruling_waits(connection: Connection, round: Filed) -> bool:
    return any(each.ruling and each.ruling.round == round.number for each in orders.waiting(connection, round.table))


@recall.get("/<int:id>/script")
@allow(*WATCHERS)
def script(id: int) -> Response:
    found = _filed(id)
    _note(say("Exported round {number} of {table}", number=found.number, table=found.table))
    with site().journal.database.reading() as connection:
        lines = [f"# Table {found.table}", *as_script([told(connection, found)[0]])]
    headers = {"Content-Disposition": f"attachment; filename=round-{found.number}.round"}
    return Response("".join(line + "\n" for line in lines), mimetype="text/plain", headers=headers)


@recall.get("/<int:id>/pictures")
@allow(*WATCHERS)
def album(id: int) -> tuple[str, int]:
    """202 while the table has yet to send them."""
    found = _filed(id)
    with site().journal.database.reading() as connection:
        names, awaited = pictures.names(connection, found.hash), pictures.awaited(connection, found.table, found.hash)
    return page("pictures", round=found, names=names, awaited=awaited), 202 if awaited else 200


@recall.get("/<int:id>/pictures/<file>")
@allow(*WATCHERS)
def picture(id: int, file: str) -> Response:
    found = _filed(id)
    with site().journal.database.reading() as connection:
        jpeg = pictures.jpeg(connection, found.hash, file) if file.isprintable() else None
    if jpeg is None:
        abort(404, "there is no such picture")
    _note(say("Looked at a picture of round {number} of {table}", number=found.number, table=found.table))
    return Response(jpeg, mimetype="image/jpeg")


def _asked() -> dict[str, object]:
    keys = "table", "dealer", "nobody", "person", "currency", "player", "box", "alert", "since", "until", "round"
    return {key: request.args[key] for key in keys if request.args.get(key)}


def _time(name: str) -> int | None:
    """A typed end takes in the whole of its minute, and both hours of a clock change."""
    if (wall := common.moment(name)) is None:
        return None
    if wall.tzinfo:
        return millis(wall)
    moment = site().config.calendar.moment
    return 1000 * (max(moment(wall), moment(wall.replace(fold=1))) + 60 if name == "until" else moment(wall))


def _filed(id: int) -> Filed:
    with site().journal.database.reading() as connection:
        return (filed(connection, id) if id < 2**53 else None) or abort(404, "there is no such round")


def _note(text: Phrase) -> None:
    notes.note(site().journal.database, asker().name, "read", text)
