"""The screen on which an exercise is done. It is sent one step at a time, and never the answer."""

import msgspec
from flask import Blueprint, Response, jsonify, redirect, url_for
from werkzeug import Response as AnyResponse

from kiosk.accounts.chips import cut
from kiosk.game.house_rules import house_rules, pay_tables
from kiosk.journal.entries import SHOE
from kiosk.phrase import Illegal
from kiosk.school.classroom.runs import Run
from kiosk.school.classroom.scores import score
from kiosk.school.exercises import real_cards
from kiosk.school.exercises.exercise import QUESTIONS
from kiosk.school.exercises.questions import pad_for
from kiosk.school.exercises.stakes import tray
from kiosk.school.exercises.step import Step
from kiosk.station.station import Station
from web.access import allow, json_body, stations
from web.school.common import EVERYONE, NUMBER, page, run_numbered, runs

practice = Blueprint("practice", __name__, url_prefix=f"/runs/<{NUMBER}>")


class Given(msgspec.Struct, forbid_unknown_fields=True):
    step: int  # how many had been answered: a second tap carries the same number, and does nothing
    given: str | None = None  # None goes on from the start, or from a correction


@practice.get("")
@allow(*EVERYONE)
def screen(number: int) -> str | AnyResponse:
    run = run_numbered(number)
    if (step := run.step()) is None:
        return redirect(url_for("school.results.result", number=number))
    rules = step.scene.rules
    told = {"rules": rules, "house_rules": house_rules(rules), "pay_tables": pay_tables(rules)}
    return page("run", rules.currency, run=run, shown=_step_html(run, step), **told)


@practice.post("/answers")
@allow(*EVERYONE)
def answer(number: int) -> Response:
    reply, run = json_body(Given), run_numbered(number)
    if reply.step != len(run.answers) or (step := run.step()) is None:
        return _show(run)
    if reply.given is None:
        return _show(runs().go_on(run), step)
    keyed = run.setup.cards == SHOE and run.asked and step.pad == "card"
    run = runs().answer(run, reply.given)
    if keyed and (station := _station(run)):
        real_cards.keyed_instead(station, reply.given)
    return _show(run, step)


@practice.post("/look")
@allow(*EVERYONE)
def look(number: int) -> Response:
    """Ask the table's shoe or camera for the card that is awaited."""
    reply, run = json_body(Given), run_numbered(number)
    step = run.step() if run.asked and reply.step == len(run.answers) else None
    if not (step and step.pad == "card" and run.setup.table):
        return _show(run)
    if (station := _station(run)) is None:
        raise Illegal("this exercise no longer has the table's devices: key the cards")
    if run.setup.cards != SHOE:
        card = real_cards.card_laid(station, step, run.setup.printed)
        return _show(runs().answer(run, card)) if card else jsonify({})
    if (reading := real_cards.next_reading(station)) is None:
        return jsonify({})
    if reading.type == "fault":
        raise Illegal("the shoe could not read that card: key it")
    run = runs().answer(run, reading.card)
    real_cards.use_reading(station, reading)
    return _show(run)


def _station(run: Run) -> Station | None:
    """A table's devices belong to the exercise that was started on them last."""
    return stations().get(run.setup.table) if runs().latest_at(run.setup.table) == run.id else None


def _show(run: Run, before: Step | None = None) -> Response:
    if (step := run.step()) is None:
        return jsonify(go=url_for("school.results.result", number=run.id))
    if before and before.scene.rules != step.scene.rules:  # in a lesson; the page around the step states them
        return jsonify(go=url_for("school.practice.screen", number=run.id))
    return jsonify(html=_step_html(run, step))


def _step_html(run: Run, step: Step) -> str:
    rules, marked = step.scene.rules, [answer for answer in run.answers if answer.skill]
    chips = tray(rules)
    common = {"run": run, "score": score(marked), "last": marked[-1] if marked else None, "QUESTIONS": QUESTIONS}
    if not (run.asked or run.correction):
        return page("start", rules.currency, **common)
    cuts = not step.amount or pad_for(step.amount, rules) == "chips"
    best = cut(step.amount, chips) if run.correction and step.amount and cuts and step.pad != "amount" else []
    titles = {name: bet.title for name, bet in step.scene.rules.offered.items()}
    return page("step", rules.currency, step=step, tray=chips, cuts=cuts, best=best, titles=titles, **common)
