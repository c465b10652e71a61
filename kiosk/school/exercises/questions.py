"""The questions that the table and the drills share. The engine gives each answer; this adds the working."""

from decimal import Decimal

from kiosk.accounts.chips import cut
from kiosk.game.cards import VALUE
from kiosk.game.hand import BANK, Bettor, Hand
from kiosk.game.money import ZERO, share, write_amount
from kiosk.game.round import Phase, Round
from kiosk.game.rules import Rules
from kiosk.game.settlement import Line, Result
from kiosk.phrase import Phrase, say
from kiosk.school.exercises.scene import Scene, chips_on, stakes_on
from kiosk.school.exercises.stakes import tray
from kiosk.school.exercises.step import Pad, Step, place_name, verbatim

MOST_CHIPS = 30  # an amount that needs more is typed instead
CENT = Decimal("0.01")

HAND_KINDS = {
    "two": say("two cards"),
    "hard": say("three cards or more"),
    "soft": say("soft hands"),
    "hardened": say("an ace that counts 1"),
    "bust": say("bust hands"),
}
_TAKE_OR_PUSH = {"take": say("Take"), "push": say("Push")}
_FLOOR = {"floor": say("Call the floor")}


def hand_kind(hand: Hand) -> str:
    if hand.bust or hand.soft:
        return "bust" if hand.bust else "soft"
    return "hardened" if _has_ace(hand) else "two" if len(hand.cards) == 2 else "hard"


def total_name(hand: Hand) -> Phrase:
    if hand.called_soft:
        return say("soft {total}", total=hand.total)
    return say("hard {total}", total=hand.total)


def where(round: Round, hand: Hand, who: str = "") -> list[Phrase]:
    hands = round.hands_of(hand.box)
    split = say("Box {box}, hand {hand}", box=hand.box, hand=hands.index(hand) + 1)
    shared = who and len(hands[0].bettors) > 1
    return [split if len(hands) > 1 else place_name(hand.box), *([say("Bettor {who}", who=who)] if shared else [])]


def call_total(scene: Scene, hand: Hand) -> Step:
    assert scene.round
    answer = f"soft {hand.total}" if hand.called_soft else str(hand.total)
    topic, about = HAND_KINDS[hand_kind(hand)], where(scene.round, hand)
    return Step("totals", topic, say("Call the total"), "total", answer, adding(hand), scene, hand=hand, about=about)


def adding(hand: Hand) -> list[Phrase]:
    values = [VALUE[card] for card in hand.cards]
    if hand.soft:
        values[values.index(1)] = 11
    why = [verbatim(f"{' + '.join(map(str, values))} = {hand.total}")]
    if hand.soft:
        why.append(say("An ace counts 11 unless that busts the hand. While it does, the hand is soft."))
    elif _has_ace(hand) and hand.total <= 11:
        why.append(say("An ace that is doubled on counts 1"))
    elif _has_ace(hand):
        why.append(say("An ace at 11 would make {total}, so it counts 1 and the hand is hard.", total=hand.total + 10))
    return why


def draw_or_stand(scene: Scene) -> Step:
    round = scene.round
    assert round
    bank, draws, topic = round.bank, round.phase is Phase.BANK, total_name(round.bank)
    if not round.bank_plays_out:
        topic = say("no hand left standing")
        why = [
            say("No hand is left standing, but a bank blackjack would still change a bet: it takes one card.")
            if draws
            else say("No hand is left standing, and no further card could change a bet.")
        ]
    else:
        why = [
            *(adding(bank) if len(bank.cards) > 1 else []),
            say("The bank draws on 16 or less and on soft 17, whatever the players hold.")
            if round.rules.dealer_hits_soft_17
            else say("The bank draws on 16 or less and stands on every 17, whatever the players hold."),
        ]
    choices = {"draw": say("Draw"), "stand": say("Stand")}
    prompt, answer = say("Does the bank draw?"), "draw" if draws else "stand"
    return Step("bank", topic, prompt, "choice", answer, why, scene, choices, bank, about=[place_name(BANK)])


def insurance_rule(rules: Rules) -> Phrase:
    if rules.insurance == "exactly_half":
        return say("Insurance here is exactly half the stake, in whole chips.")
    return say("Insurance is at most half the stake, in whole chips.")


def most_insurance(scene: Scene, bettor: Bettor) -> Step:
    round = scene.round
    assert round and bettor.stake
    most = round.most_insurance(bettor) or ZERO
    why = [insurance_rule(round.rules), *_fraction(bettor.stake, 1, 2, round.rules, up=False)]
    topic, prompt = say("insuring {stake}", stake=bettor.stake), say("How much is full insurance?")
    step = Step("insurance", topic, prompt, "amount", write_amount(most), why, scene)
    return _on(step, bettor, round.hands_of(bettor.box)[0], "main", [bettor.stake])


def settle(scene: Scene, bettor: Bettor, line: Line) -> Step:
    """Take, pay or push one wager."""
    round = scene.round
    assert round and bettor.stake
    hand, rules = line.hand or round.hands_of(bettor.box)[0], round.rules
    of_the_hand = line.bet in ("main", "bonus")
    stakes = stakes_on(hand, bettor) if of_the_hand else [bettor.sides.get(line.bet) or bettor.insurance or ZERO]
    if line.hand and hand.surrendered and not (round.bank_blackjack and rules.surrender == "late"):
        refund = bettor.stake + line.amount
        why = [say("A surrender gives back half the stake."), *_fraction(bettor.stake, 1, 2, rules)]
        topic, prompt = say("surrender of {stake}", stake=bettor.stake), say("Surrender: what do you give back?")
        pad = pad_for(refund, rules)
        return _on(
            Step("surrender", topic, prompt, pad, write_amount(refund), why, scene), bettor, hand, "main", stakes
        )
    skill, topic = _subject(bettor, line)
    if line.floor:
        why, choices = [*line.phrases(), say("A jackpot is for the floor to pay.")], _TAKE_OR_PUSH | _FLOOR
        step = Step(skill, topic, say("What next?"), "choice", "floor", why, scene, choices)
        return _on(step, bettor, hand, line.bet, stakes)
    answer = f"pay {write_amount(line.amount)}" if line.amount > 0 else "take" if line.lost else "push"
    step = Step(skill, topic, say("Take, pay or push?"), "settle", answer, working(round, bettor, line), scene)
    step.choices = _TAKE_OR_PUSH
    return _on(step, bettor, hand, line.bet, stakes)


def blackjack_takes(scene: Scene, bettor: Bettor, lines: list[Line]) -> Step:
    """Where a bank blackjack spares some stakes, the engine's choice of hand is arbitrary: only the sum is asked."""
    hands = [line.hand for line in lines if line.hand]
    taken = -sum((line.amount for line in lines), ZERO)
    stakes = [stake for hand in hands for stake in chips_on(hand, bettor)]
    rule = {
        "original": say("A bank blackjack takes the opening stake only"),
        "obbo": say("A bank blackjack takes bust hands, and the opening stake of each other hand"),
        "bb_plus_one": say("A bank blackjack takes bust hands and one opening stake"),
    }[scene.rules.dealer_blackjack_takes]
    left = sum(stakes, ZERO)
    why = [
        rule,
        say("Of the {left} still down, {taken} is taken.", left=left, taken=taken)
        if taken
        else say("That stake has been taken already, with the hand that bust.")
        if left
        else say("free bet taken back"),
    ]
    prompt = say("Bank blackjack: how much of this do you take?")
    step = Step("payouts", say("bank blackjack"), prompt, "amount", write_amount(taken), why, scene)
    _on(step, bettor, hands[0], "main", stakes)
    step.about = [place_name(bettor.box), *step.about[1:]]
    return step


def check_payment(scene: Scene, bettor: Bettor, result: Result, paid: Decimal) -> Step:
    round, due = scene.round, result.net or ZERO
    assert round
    if paid > 0:
        prompt = say("The dealer pays {amount}. Is that right?", amount=paid)
    elif paid:
        prompt = say("The dealer takes {amount}. Is that right?", amount=-paid)
    else:
        prompt = say("The dealer calls a push. Is that right?")
    why = [phrase for line in result.lines for phrase in working(round, bettor, line)]
    if due > 0:
        why.append(say("The player wins {amount}.", amount=due))
    else:
        why.append(say("The player loses {amount}.", amount=-due) if due else say("No money changes hands."))
    answer = "right" if paid == due else "over" if paid > due else "under"
    choices = {
        "right": say("Right"),
        "over": say("The player gets too much"),
        "under": say("The player gets too little"),
    }
    step = Step("mispay", say("disputes"), prompt, "choice", answer, why, scene, choices)
    hands = [hand for hand in round.hands if bettor.who in hand.bettors]
    _on(step, bettor, hands[0], "main", [stake for hand in hands for stake in stakes_on(hand, bettor)])
    step.about = [place_name(bettor.box), *step.about[1:]]
    return step


def working(round: Round, bettor: Bettor, line: Line) -> list[Phrase]:
    """The rule, then the sum."""
    why = [line.why, *line.also]
    if line.bet == "insurance":
        why = [say("Insurance pays 2:1 if the bank has a blackjack, and is lost if not.")]
    elif line.title:
        why = why if line.amount > 0 else [say("These cards win nothing on this bet's pay table.")]
        why = [*adding(round.bank)[:1], *why] if round.rules.offered[line.bet].cards == "bank" else why
    if line.on is None:
        return [*why, say("The player wins {amount}.", amount=line.amount)] if line.bet == "bonus" else why
    parts, of = map(int, line.odds.split(":"))
    if line.hand and len(stakes := stakes_on(line.hand, bettor)) > 1:
        why.append(
            say("The double is paid too: {stake} + {more} = {sum}", stake=stakes[0], more=stakes[1], sum=line.on)
        )
    why.append(say("{odds} on {stake}", odds=line.odds, stake=line.on))
    return why if parts == of else why + _fraction(line.on, parts, of, round.rules)


def pad_for(amount: Decimal, rules: Rules) -> Pad:
    return "chips" if 0 < sum(stack.chips for stack in cut(amount, tray(rules))) <= MOST_CHIPS else "amount"


def _fraction(stake: Decimal, parts: int, of: int, rules: Rules, *, up: bool | None = None) -> list[Phrase]:
    exact, chip = stake * parts / of, rules.smallest_chip
    if of == 1:
        why = [say("{stake} × {parts} = {sum}", stake=stake, parts=parts, sum=exact)]
    elif (stake / of) % CENT:
        why = []
    elif parts == 1:
        why = [say("{stake} ÷ {of} = {sum}", stake=stake, of=of, sum=exact)]
    elif parts == of + 1:
        why = [
            say("{stake} ÷ {of} = {sum}", stake=stake, of=of, sum=stake / of),
            say("{stake} + {more} = {sum}", stake=stake, more=stake / of, sum=exact),
        ]
    else:
        why = [say("{stake} ÷ {of} × {parts} = {sum}", stake=stake, of=of, parts=parts, sum=exact)]
    low, high = (share(stake, parts, of, chip, up=way) for way in (False, True))
    if low == high:
        return why or [say("{stake} ÷ {of} × {parts} = {sum}", stake=stake, of=of, parts=parts, sum=exact)]
    if (rules.rounding == "player") if up is None else up:
        return [*why, say("That falls between {low} and {high}, and is rounded up.", low=low, high=high)]
    return [*why, say("That falls between {low} and {high}, and is rounded down.", low=low, high=high)]


def _subject(bettor: Bettor, line: Line) -> tuple[str, Phrase]:
    if line.bet == "insurance":
        return "insurance", say("paying insurance") if line.amount > 0 else say("insurance lost")
    if line.bet == "bonus":
        return "payouts", line.why
    if line.hand is None:
        return "side_bets", line.why if line.amount > 0 else say("{name} lost", name=line.title)
    if bettor.even_money or (line.hand.blackjack and not line.amount):
        return "blackjack", line.why
    if line.hand.blackjack:
        return "blackjack", say("{odds} on {stake}", odds=line.odds, stake=line.on)
    if line.amount > 0:
        return "payouts", say("winning doubles") if bettor.who in line.hand.doubles else say("winning hands")
    return "payouts", say("losing hands") if line.lost else say("pushes")


def _on(step: Step, bettor: Bettor, hand: Hand, bet: str, stakes: list[Decimal]) -> Step:
    assert step.scene.round
    step.hand, step.wager, step.stakes = hand, (bettor.who, bet), stakes
    step.about = where(step.scene.round, hand, bettor.who)
    if bet not in ("main", "bonus"):
        name = say("Insurance") if bet == "insurance" else verbatim(step.scene.round.rules.offered[bet].title)
        step.about = [place_name(hand.box), *step.about[1:], name]
    elif bettor.even_money:
        step.about = [*step.about, say("Even money")]
    return step


def _has_ace(hand: Hand) -> bool:
    return any(VALUE[card] == 1 for card in hand.cards)
