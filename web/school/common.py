"""What the school's pages share: who may come in, and the school's records."""

from datetime import datetime
from typing import Any

from babel.numbers import format_decimal
from flask import abort, render_template, request

from kiosk.clock import millis
from kiosk.phrase import say
from kiosk.school.classroom.classes import Classes
from kiosk.school.classroom.course import Course
from kiosk.school.classroom.progress import Progress
from kiosk.school.classroom.runs import Run, Runs, learner
from kiosk.school.exercises.players import LEVELS
from kiosk.school.exercises.step import SKILLS
from web.access import asker, language, site
from web.clock import wall_clock

INSTRUCTORS = ("instructor", "pit")
EVERYONE = ("trainee", "dealer", *INSTRUCTORS)
NUMBER = "int(max=999999999999):number"  # in a route; a longer one would not fit the database


def classes() -> Classes:
    return Classes(site().journal.database)


def class_number() -> int:
    """The asker's own. An instructor's form names the one that its page showed, whatever another tab has done."""
    if asker().role in INSTRUCTORS and (named := request.args.get("class")):
        return next((each for each in classes().names() if str(each) == named), 0) or abort(
            404, "there is no such class"
        )
    return classes().of(learner(asker()))


def class_names() -> dict[int, str]:
    return {number: name or language()(say("First class")) for number, name in classes().names().items()}


def course() -> Course:
    first = next(((name, station.state.rules) for name, station in site().stations.items()), None)
    return Course(site().journal.database, first, class_number())


def runs() -> Runs:
    return Runs(site().journal.database)


def progress() -> Progress:
    return Progress(site().journal.database)


def run_numbered(number: int, *, to_read: bool = False) -> Run:
    """The asker's own. An instructor may read anyone's."""
    run = runs().get(number)
    if not run or not (run.learner == learner(asker()) or (to_read and asker().role in INSTRUCTORS)):
        abort(404, "there is no such exercise")
    return run


def page(name: str, currency: str = "EUR", /, **values: Any) -> str:
    _, clock = language(currency), wall_clock()

    def when(time: datetime, *, day: bool = False) -> str:
        moment = millis(time)
        return clock.day(clock.at(moment), "d MMM") if day else clock.full(moment)

    def tenths(number: float) -> str:
        return format_decimal(number, "#,##0.0", _.code)

    tools = {
        "_": _,
        "when": when,
        "tenths": tenths,
        "SKILLS": SKILLS,
        "LEVELS": LEVELS,
        "instructs": asker().role in INSTRUCTORS,
    }
    return render_template(f"school/{name}.html", **tools, **values)
