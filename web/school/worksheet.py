"""`kiosk worksheet`."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiosk.commands.common import json_option, print_json
from kiosk.formats.config import LANGUAGES
from kiosk.formats.rules_file import load_rules
from kiosk.game.cards import UNSEEN
from kiosk.game.house_rules import house_rules, pay_tables, rounding_rule, soft_17_rule
from kiosk.game.rules import Rules
from kiosk.phrase import Malformed, quoted

if TYPE_CHECKING:
    from kiosk.school.exercises.drills import Drill
    from kiosk.school.exercises.step import Step
    from web.language import Language

MOST_EXERCISES = 100_000
_WIDTH = 78
_SIGNS = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "T": "10"})


@click.command()
@click.option("--rules", "rules_name", default="france", show_default=True, help="A preset or a rules file.")
@click.option(
    "--kind",
    default="blackjack",
    show_default=True,
    help="blackjack, blackjack-3-2, blackjack-6-5, surrender, insurance, side-bets, totals, bank, chips, mispay, "
    "irregularities or protection.",
)
@click.option("--count", type=click.IntRange(1, MOST_EXERCISES), default=20, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same sheet.")
@click.option("--language", type=click.Choice(LANGUAGES, case_sensitive=False), default="en", show_default=True)
@json_option
def worksheet(rules_name: str, kind: str, count: int, seed: int, language: str, as_json: bool) -> None:
    """Print exercises, with an answer key."""
    from kiosk.school.exercises.drills import DRILLS
    from kiosk.school.exercises.worksheet import exercises, plain

    if (name := kind.lower().replace("_", "-")) not in DRILLS:
        raise Malformed("{kind} is not a kind: choose from {kinds}", kind=quoted(kind), kinds=", ".join(DRILLS))
    rules, drill = load_rules(rules_name, Path()), DRILLS[name]
    steps = exercises(rules, name, count, seed)
    if as_json:
        for number, step in enumerate(steps, 1):
            print_json({"number": number, "kind": name, **plain(step)})
        return
    from web.language import Language

    for line in _sheet(Language(language, rules.currency), drill, rules, f"{rules_name}, {seed}", list(steps)):
        click.echo(line)


def _sheet(_: "Language", drill: "Drill", rules: Rules, source: str, steps: list["Step"]) -> Iterator[str]:
    title = f"{_(drill.title)} ({source})"
    yield from (title, "", _("Trainee") + " " + "_" * 30 + "   " + _("Minutes taken") + " ______", "")
    if drill.lacking(rules):
        yield _("Not played at this table")
    yield from _rules(_, drill.skill, drill.rules(rules))
    for number, step in enumerate(steps, 1):
        yield ""
        yield _item(number, _facts(_, step))
        if step.pad == "choice":
            yield _indented(_(step.prompt), " " * 6)
            yield from (_indented(_(choice), "      [ ] ") for choice in step.choices.values())
        else:
            yield _indented(f"{_(step.prompt)}  ____________", " " * 6)
    yield from ("\f", _("Answer key") + " – " + title, "")  # on a page of its own
    for number, step in enumerate(steps, 1):
        yield _item(number, [_(step.solution)])
        yield from (_indented(_(why), " " * 8) for why in step.why)


def _rules(_: "Language", skill: str, rules: Rules) -> Iterator[str]:
    """Those that the exercises cannot be done without."""
    if skill in ("blackjack", "mispay"):
        yield _("Blackjack pays {odds}", odds=rules.blackjack_pays)
    if skill in ("blackjack", "mispay", "surrender"):
        yield _(rounding_rule(rules))
    if skill == "insurance":
        yield _("The smallest chip is {chip}", chip=rules.smallest_chip)
    if skill == "protection":  # nearly every one changes basic strategy
        yield textwrap.fill(". ".join(map(_, house_rules(rules))) + ".", _WIDTH)
    if skill in ("bank", "irregularities"):
        yield _(soft_17_rule(rules))
    for name, lines in pay_tables(rules) if skill == "side_bets" or (skill == "mispay" and rules.bonus_21) else ():
        yield textwrap.fill(f"{_(name)} – {', '.join(f'{_(line)} ({_(odds)})' for line, odds in lines)}", _WIDTH)


def _facts(_: "Language", step: "Step") -> list[str]:
    hands = [" ".join(card.translate(_SIGNS) for card in hand if card != UNSEEN) for hand in step.shown()]
    facts = [*map(_, step.about), *(f"{_('Bank')} {hand}" if step.skill == "bank" else hand for hand in hands[:1])]
    if hands[1:] and step.skill != "totals":
        facts.append(f"{_('Bank')} {hands[1]}")
    if step.stakes:
        facts.append(f"{_('Stake')} {' + '.join(map(_.money, step.stakes))}")
    return facts + [f"{stack.chips} × {_.money(stack.value)}" for stack in step.stacks]


def _item(number: int, parts: list[str]) -> str:
    return _indented("   ".join(parts), f"{number:>4}. ")


def _indented(text: str, lead: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
