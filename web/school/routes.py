"""The school's front page, its lesson, and the start of an exercise."""

from typing import Literal

import msgspec
from flask import Blueprint, Response, abort, jsonify, url_for

from kiosk.game.house_rules import house_rules, pay_tables
from kiosk.journal.entries import CAMERA, KEYED, SHOE
from kiosk.phrase import Illegal, Malformed, say
from kiosk.school.classroom.course import Plan, new_seed
from kiosk.school.classroom.runs import learner
from kiosk.school.exercises import protection, real_cards
from kiosk.school.exercises.drills import DRILLS
from kiosk.school.exercises.exercise import Setup, trouble_after
from kiosk.school.exercises.players import LEVELS
from kiosk.school.exercises.tutor import SIMULATED
from web.access import allow, asker, json_body, stations
from web.school.classes import classroom
from web.school.common import EVERYONE, course, page, progress, runs
from web.school.instructor import instructor
from web.school.practice import practice
from web.school.results import results

school = Blueprint("school", __name__, url_prefix="/school")
for part in (practice, results, instructor, classroom):
    school.register_blueprint(part)


class Start(msgspec.Struct, forbid_unknown_fields=True):
    exercise: str  # level 3, drill totals, lesson 2 or test
    length: Literal["rounds", "shoe"] = "rounds"
    cards: str = SIMULATED  # keyed, or a device and its table: shoe BJ-1


@school.get("")
@allow(*EVERYONE)
def home() -> str:
    plan, me = course().plan(), learner(asker())
    return page(
        "home",
        plan.rules.currency,
        plan=plan,
        drills={name: drill for name, drill in DRILLS.items() if not drill.name or drill.lacking(plan.rules)},
        lessons=course().lessons(),
        devices=[(device, name) for name, station in stations().items() for device in real_cards.devices(station)],
        history=progress().history(me),
        attempts=progress().history(me, test=plan.seed),
        house_rules=house_rules(plan.rules),
        pay_tables=pay_tables(plan.rules),
    )


@school.get("/protection")
@allow(*EVERYONE)
def lesson() -> str:
    rules = course().plan().rules
    return page("protection", rules.currency, rules=rules, lesson=protection)


@school.post("/runs")
@allow(*EVERYONE)
def start() -> Response:
    form = json_body(Start)
    plan = course().plan()
    setup = _setup(form, plan)
    if setup.kind != "lesson":  # which has rules of its own
        setup = msgspec.structs.replace(setup, rules_name=plan.rules_name)
    number = runs().start(asker(), setup)
    if setup.cards == SHOE:
        real_cards.forget_readings(stations()[setup.table])
    return jsonify(go=url_for("school.practice.screen", number=number))


def _setup(form: Start, plan: Plan) -> Setup:
    kind, _, name = form.exercise.partition(" ")
    if kind == "test":
        return plan.test()
    if kind == "drill" and (drill := DRILLS.get(name)):
        trouble = trouble_after({}, progress().recent(learner(asker()), drill.skill))
        return Setup("drill", drill.title, plan.rules_text, new_seed(), drill=name, trouble=trouble)
    if kind == "lesson" and (found := next((each for each in course().lessons() if str(each.id) == name), None)):
        return found.setup()
    if kind != "level" or name not in map(str, LEVELS):
        abort(404, "there is no such exercise")
    level, (cards, table) = LEVELS[int(name)], _cards(form.cards)
    if level.slips and cards != SIMULATED:
        raise Illegal("misdeals are dealt with simulated cards only")
    rounds = level.rounds if form.length == "rounds" else None
    printed = real_cards.printed_cards(stations()[table]) if cards == CAMERA else ()
    return Setup("table", level.title, plan.rules_text, new_seed(), int(name), rounds, cards, table, printed)


def _cards(source: str) -> tuple[str, str]:
    device, _, table = source.partition(" ")
    if source in (SIMULATED, KEYED):
        return source, ""
    station = stations().get(table) or abort(404, "there is no such table")
    real_cards.check_closed(station)
    if device not in real_cards.devices(station):
        raise Malformed(say("that table has no such device"))
    return device, table
