"""The instructor's Class page: who is in which class, how they are doing, and their results as CSV."""

from collections.abc import Iterator
from decimal import Decimal

import msgspec
from flask import Blueprint, Response, abort, jsonify, request

from kiosk.clock import millis
from kiosk.school.classroom.classes import FIRST, LONGEST_NAME
from kiosk.school.classroom.progress import Past
from kiosk.school.classroom.runs import learner
from kiosk.school.classroom.scores import Score, by_skill
from kiosk.school.exercises.step import SKILLS
from web.access import allow, asker, json_body, language, site
from web.clock import wall_clock
from web.language import Language
from web.school.common import INSTRUCTORS, class_names, class_number, classes, course, page, progress
from web.school.results import progress_page
from web.spreadsheet import spreadsheet

classroom = Blueprint("classroom", __name__, url_prefix="/class")


class ClassName(msgspec.Struct, forbid_unknown_fields=True):
    name: str


class Enrolling(msgspec.Struct, forbid_unknown_fields=True):
    learner: str = ""  # the asker, if none


@classroom.get("")
@allow(*INSTRUCTORS)
def trainees() -> str:
    plan, records, shown = course().plan(), progress(), class_number()
    people, class_of = _everyone(), classes().members()
    names = {key: name for key, name in people.items() if class_of.get(key, FIRST) == shown}
    recent = {key: records.recent(key) for key in names}
    return page(
        "class",
        rows=[
            (
                key,
                name,
                by_skill(recent[key]),
                records.history(key, most=1),
                records.history(key, test=plan.seed, most=1),
            )
            for key, name in names.items()
        ],
        skills=by_skill([answer for each in recent.values() for answer in each]),
        plan=plan,
        classes=class_names(),
        shown=shown,
        others=[(key, name, class_of.get(key, FIRST)) for key, name in people.items() if key not in names],
        FIRST=FIRST,
        LONGEST_NAME=LONGEST_NAME,
    )


@classroom.get("/trainee")
@allow(*INSTRUCTORS)
def trainee() -> str:
    key = request.args.get("learner", "")
    return progress_page(key, progress().learners().get(key) or abort(404, "there is no such trainee"))


@classroom.get("/results.csv")
@allow(*INSTRUCTORS)
def as_csv() -> Response:
    _, shown, class_of = language(), class_number(), classes().members()
    title = class_names()[shown]
    heads = [_("Class"), _("Trainee"), _("When"), _("Exercise"), _("Level"), _("Rounds"), _("Rules"), _("Attempt")]
    heads += [_("Outcome"), _("Answers"), _("Right answers"), _("Right in all (%)"), _("Right on payouts (%)")]
    heads += [_("Seconds an answer"), *(f"{_(skill.title)} (%)" for skill in SKILLS.values())]
    rows = [
        [title, name, *_cells(_, past)]
        for key, name in _everyone().items()
        if class_of.get(key, FIRST) == shown
        for past in reversed(progress().history(key, most=None))
    ]
    return spreadsheet(f"class-{shown}", [heads, *rows], _.code)


@classroom.post("/new")
@allow(*INSTRUCTORS)
def add() -> Response:
    classes().enrol(learner(asker()), classes().add(json_body(ClassName).name))
    return jsonify({})


@classroom.post("/name")
@allow(*INSTRUCTORS)
def rename() -> Response:
    classes().rename(class_number(), json_body(ClassName).name)
    return jsonify({})


@classroom.post("/remove")
@allow(*INSTRUCTORS)
def remove() -> Response:
    classes().remove(class_number())
    return jsonify({})


@classroom.post("/members")
@allow(*INSTRUCTORS)
def enrol() -> Response:
    key = json_body(Enrolling).learner
    if key and key not in _everyone():
        abort(404, "there is no such trainee")
    classes().enrol(key or learner(asker()), class_number())
    return jsonify({})


def _everyone() -> dict[str, str]:
    return dict(sorted(progress().the_school(site().staff.everyone()).items(), key=lambda each: each[1].casefold()))


def _cells(_: Language, past: Past) -> Iterator[object]:
    setup, score = past.setup, past.score
    levelled, verdicts = (
        setup.kind in ("table", "test"),
        {True: _("Passed"), False: _("Not passed"), None: _("Practice")},
    )
    yield f"{wall_clock().at(millis(past.started)):%Y-%m-%d %H:%M:%S}"
    yield _(setup.title)
    yield from (setup.level if levelled else None, setup.rounds, setup.rules_title, setup.marks and setup.attempt)
    yield verdicts[past.passed] if past.finished else _("Not finished")
    yield from (score.asked, score.right, _percent(score), _percent(past.on_money))
    yield Decimal(str(score.pace)) if score.asked else None
    yield from (_percent(past.skills.get(skill, Score())) for skill in SKILLS)


def _percent(score: Score) -> int | None:
    return score.percent if score.asked else None
