"""The drills. Each is a list of cases, and a case makes any number of questions on one topic."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from kiosk.accounts.chips import Stack
from kiosk.game.analysis.side_chances import Fall, likelihoods
from kiosk.game.cards import DECK, SUITS, VALUE
from kiosk.game.game import why_too_many
from kiosk.game.hand import Hand
from kiosk.game.money import ZERO, write_amount
from kiosk.game.round import Phase, Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move
from kiosk.game.settlement import Line, results
from kiosk.game.side_bets.bet import SideBet
from kiosk.game.side_bets.shipped import SHIPPED
from kiosk.phrase import Phrase, say
from kiosk.school.exercises import misdeals, protection, questions
from kiosk.school.exercises.laying import WHO, card_worth, lay, play_out
from kiosk.school.exercises.scene import Scene
from kiosk.school.exercises.stakes import awkward_stakes, side_stakes, tray
from kiosk.school.exercises.step import SKILLS, Step

_USUAL_BETS = list(SHIPPED)[:5]  # for a table that offers none

Case = tuple[Phrase, Callable[[random.Random], Step]]


class Drill(NamedTuple):
    skill: str
    about: Phrase
    make_cases: Callable[[Rules], list[Case]]
    # The settings that a table would need in order to offer it. Empty if this one does.
    lacking: Callable[[Rules], Mapping[str, Any]] = lambda rules: {}
    name: Phrase | None = None

    @property
    def title(self) -> Phrase:
        return self.name or SKILLS[self.skill].title

    def rules(self, table: Rules) -> Rules:
        return table.changed(self.lacking(table))

    def cases(self, table: Rules) -> list[Case]:
        return self.make_cases(self.rules(table))


def ask(case: Case, dice: random.Random) -> Step:
    step = case[1](dice)
    while _foreign_card(step):
        step = case[1](dice)
    step.topic, step.alone = case[0], True
    step.about = step.about[1:] if step.hand and step.skill != "protection" else step.about  # there is only one box
    return step


def in_turn(drill: Drill, rules: Rules, dice: random.Random) -> Iterator[Step]:
    """Questions without end, every case once before any comes again."""
    cases = drill.cases(rules)
    while True:
        for case in dice.sample(cases, len(cases)):
            yield ask(case, dice)


def _foreign_card(step: Step) -> bool:
    """More copies of a card than the shoe holds, which a dealer ought to stop the game for."""
    copies = Counter(card for hand in step.shown() for card in hand)
    return any(why_too_many(card, count, step.scene.rules) for card, count in copies.items())


def _line(round: Round, bet: str = "main") -> Line:
    return next(line for line in results(round)[WHO].lines if line.bet == bet)


def _worth(dice: random.Random, *values: int) -> list[str]:
    return [card_worth(value, dice) for value in values]


def _settle(scene: Scene, round: Round, bet: str = "main") -> Step:
    return questions.settle(scene, round.bettors[WHO], _line(round, bet))


def _winnings(step: Step) -> Step:
    """A question whose answer is known to be a payment."""
    amount, step.prompt, step.choices = step.amount or ZERO, say("What do you pay?"), {}
    step.pad, step.answer = questions.pad_for(amount, step.scene.rules), write_amount(amount)
    return step


# Cards


def _totals(rules: Rules) -> list[Case]:
    def make(kind: str, dice: random.Random) -> Step:
        while True:
            shoe, wanted = dice.sample(DECK, 7), dice.randint(2, 6)
            scene, round = lay(rules, shoe, card_worth(dice.randint(2, 9), dice))
            hand = round.hands[0]
            while len(hand.cards) < wanted and not hand.done:
                round.play(Move("card", name=shoe.pop()))
            if questions.hand_kind(hand) == kind:
                return questions.call_total(scene, hand)

    return [(topic, partial(make, kind)) for kind, topic in questions.HAND_KINDS.items()]


def _bank(rules: Rules) -> list[Case]:
    def make(topic: Phrase, dice: random.Random) -> Step:
        while True:
            shoe = [card_worth(dice.choice((1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)), dice) for _ in range(12)]
            scene, round = lay(rules, _worth(dice, 10, dice.randint(3, 10)), shoe.pop(), hole=shoe.pop())
            scene.hole_down = False
            while not round.settled and (round.phase is Phase.PLAY or not is_on(round.bank, topic)):
                round.play(Move("stand") if round.phase is Phase.PLAY else Move("card", name=shoe.pop()))
            if is_on(round.bank, topic):
                return questions.draw_or_stand(scene)

    def is_on(bank: Hand, topic: Phrase) -> bool:
        return len(bank.cards) > 1 and questions.total_name(bank) == topic

    topics = [say("hard {total}", total=total) for total in (12, 14, 15, 16, 17, 18)]
    topics += [say("soft {total}", total=total) for total in (15, 16, 17, 17, 18, 19)]
    return [(topic, partial(make, topic)) for topic in topics]


# Money


def _blackjack(rules: Rules) -> list[Case]:
    def make(stake: Decimal, dice: random.Random) -> Step:
        cards = dice.sample(_worth(dice, 1, 10), 2)
        return _winnings(_settle(*lay(rules, cards, card_worth(dice.randint(2, 9), dice), stake)))

    odds = rules.blackjack_pays
    return [(say("{odds} on {stake}", odds=odds, stake=stake), partial(make, stake)) for stake in awkward_stakes(rules)]


def _surrender(rules: Rules) -> list[Case]:
    def make(stake: Decimal, dice: random.Random) -> Step:
        cards = _worth(dice, *dice.choice(((10, 6), (9, 7), (10, 5))))
        waits = rules.surrender == "late" and not rules.hole_card  # against a ten, for the bank's second card
        scene, round = lay(rules, cards, card_worth(9 if waits else dice.randint(9, 10), dice), stake)
        round.play(Move("surrender"))
        return _settle(scene, round)

    return [(say("surrender of {stake}", stake=stake), partial(make, stake)) for stake in awkward_stakes(rules)]


def _insurance(rules: Rules) -> list[Case]:
    def ace_up(stake: Decimal, dice: random.Random, hole: str = "7C") -> tuple[Scene, Round]:
        return lay(rules, _worth(dice, 10, dice.randint(7, 10)), card_worth(1, dice), stake, hole=hole, peek=False)

    def place(stake: Decimal, dice: random.Random) -> Step:
        scene, round = ace_up(stake, dice)
        return questions.most_insurance(scene, round.bettors[WHO])

    def pay(dice: random.Random) -> Step:
        ten = card_worth(10, dice)
        scene, round = ace_up(dice.choice(insurable), dice, ten)
        round.play(Move("insure", WHO))
        play_out(scene, [ten])
        return _winnings(_settle(scene, round, "insurance"))

    insurable = [stake for stake in awkward_stakes(rules) if stake > rules.smallest_chip]
    stakes = insurable or awkward_stakes(rules)
    placing: list[Case] = [(say("insuring {stake}", stake=stake), partial(place, stake)) for stake in stakes]
    return placing + [(say("paying insurance"), pay)] * ((len(insurable) + 1) // 2)


def _chips(rules: Rules) -> list[Case]:
    def make(colours: int, dice: random.Random) -> Step:
        values = sorted(dice.sample(sorted(chips), colours), reverse=True)
        stacks = [Stack(value, chips[value], dice.randint(2, 20 // colours + 2 * (colours > 1))) for value in values]
        parts = [stack.worth for stack in stacks]
        why = [
            say("{stake} × {parts} = {sum}", stake=stack.value, parts=stack.chips, sum=part)
            for stack, part in zip(stacks, parts, strict=True)
        ]
        prompt, answer = say("How much is there?"), write_amount(sum(parts, ZERO))
        return Step("chips", prompt, prompt, "amount", answer, why, Scene(rules), stacks=stacks)

    chips = {value: colour for value, colour in tray(rules).items() if value <= rules.max_bet}
    topics = [say("one colour"), say("two colours"), say("three colours"), say("four colours")]
    return [(topic, partial(make, colours)) for colours, topic in enumerate(topics[: len(chips)], 1)]


def _side_bets(rules: Rules) -> list[Case]:
    def make(bet: SideBet, won: Phrase | None, examples: list[Fall], dice: random.Random) -> Step:
        side = Move("side", WHO, bet.name, dice.choice(side_stakes(rules, bet.name)))
        while True:
            first, second, up, *shoe = _loaded_shoe(rules, dice.choice(examples), dice)
            scene, round = lay(rules, (first, second), up, hole=shoe[0], side=side)
            if all(line.bet != bet.name for line in results(round)[WHO].lines):
                play_out(scene, shoe)
            line = _line(round, bet.name)
            if won in (line.why, *line.also) if won else line.amount < 0:
                return _settle(scene, round, bet.name)

    cases: list[Case] = []
    families = set()
    for bet in rules.offered.values():
        *paid, lost = likelihoods(bet, rules)
        for line, (_, examples) in zip(bet.lines, paid, strict=True):
            cases += [(line.name, partial(make, bet, line.name, examples))] if examples else []
        if lost.examples and bet.family not in families:
            cases.append((say("{name} lost", name=bet.title), partial(make, bet, None, lost.examples)))
        families.add(bet.family)
    return cases


def _loaded_shoe(rules: Rules, fall: Fall, dice: random.Random) -> list[str]:
    """The box's two cards and then the bank's, likely to fall that way."""
    bank = list(fall.bank)
    if not fall.box:  # its suits only stand for others
        suits = dice.choice((SUITS, SUITS, dice.choice(SUITS), dice.choice(("SC", "HD"))))
        spare = dice.sample([card for card in rules.deck if card[1] in suits], rules.cards_per_deck // 4 * len(suits))
        bank = [_next_of(card[0], spare) for card in bank]
    elif fall.bank_blackjack:
        bank = bank or [card_worth(dice.choice((1, 10)), dice)]
        bank.append(card_worth(11 - VALUE[bank[0]], dice))
    others = [card for card in rules.deck if card not in (*fall.box, *bank)]
    box = dice.sample(fall.box or others, 2)
    return box + bank + dice.sample([card for card in others if card not in box], 15)


def _next_of(rank: str, cards: list[str]) -> str:
    """It goes to the back, so that a card comes twice only when it must."""
    cards.remove(card := next(card for card in cards if card[0] == rank))
    cards.append(card)
    return card


def _mispay(rules: Rules) -> list[Case]:
    def make(box: tuple[int, ...], bank: tuple[int, ...], dice: random.Random) -> Step:
        stake, cards, (up, *shoe) = dice.choice(awkward_stakes(rules)), _worth(dice, *box), _worth(dice, *bank)
        scene, round = lay(rules, cards, up, stake, hole=shoe[0])
        if sum(VALUE[card] for card in cards[:2]) == 11 and cards[2:]:
            round.play(Move("double"))
        for card in cards[2:]:
            round.play(Move("card", name=card))
        play_out(scene, shoe)
        result = results(round)[WHO]
        due, chip = result.net or ZERO, dice.choice(list(tray(rules))[:4])
        slips = [stake, stake, due + chip, max(ZERO, due - chip)] if due > 0 else [stake, ZERO, -stake]
        paid = due if dice.random() < 0.4 else dice.choice([slip for slip in slips if slip != due])
        return questions.check_payment(scene, round.bettors[WHO], result, paid)

    return [
        (say("blackjack"), partial(make, (1, 10), (9, 8))),
        (say("blackjack"), partial(make, (10, 1), (6, 10))),
        (say("winning doubles"), partial(make, (6, 5, 9), (8, 4, 7))),
        (say("winning hands"), partial(make, (7, 6, 6), (5, 3, 10))),
        (say("21 in three cards"), partial(make, (7, 7, 7), (9, 4, 7))),
        (say("pushes"), partial(make, (9, 4, 5), (7, 1))),
        (say("losing hands"), partial(make, (8, 5, 6), (6, 9, 5))),
    ]


def _at_odds(odds: str) -> Drill:
    def lacking(rules: Rules) -> dict[str, str]:
        return {} if rules.blackjack_pays == odds else {"blackjack_pays": odds}

    about = say("The same, at another table's odds")
    return Drill("blackjack", about, _blackjack, lacking, say("Blackjack at {odds}", odds=odds))


DRILLS = {
    "totals": Drill("totals", say("Hard, soft and bust hands"), _totals),
    "bank": Drill("bank", say("The bank's rule, soft 17 included"), _bank),
    "blackjack": Drill("blackjack", say("This table's odds, on awkward stakes"), _blackjack),
    "blackjack-3-2": _at_odds("3:2"),
    "blackjack-6-5": _at_odds("6:5"),
    "insurance": Drill(
        "insurance",
        say("The most that may be placed, and what it pays"),
        _insurance,
        lambda rules: {"insurance": "up_to_half"} if rules.insurance == "none" else {},
    ),
    "surrender": Drill(
        "surrender",
        say("The half that goes back"),
        _surrender,
        lambda rules: {"surrender": "late"} if rules.surrender == "none" else {},
    ),
    "chips": Drill("chips", say("Read a stack at a glance"), _chips),
    "side-bets": Drill(
        "side_bets",
        say("Every line of the pay tables, the rare ones too"),
        _side_bets,
        lambda rules: (
            {} if rules.offered else {"side_bets": _USUAL_BETS, "pay_tables": {bet: [] for bet in _USUAL_BETS}}
        ),
    ),
    "mispay": Drill("mispay", say("Check another dealer's work"), _mispay),
    "irregularities": Drill("irregularities", say("See the misdeal, and know the remedy"), misdeals.cases),
    "protection": Drill("protection", say("Basic strategy, the count and insurance"), protection.cases),
}
