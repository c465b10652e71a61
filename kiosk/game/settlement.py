"""What each bettor wins or loses, and why.

A wager is worked out twice, with and without a bank blackjack. If the two agree it is known at once; otherwise it
waits for the peek or the bank's second card. The same comparison says whether the bank needs that card at all.
"""

from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from kiosk.game.cards import VALUE
from kiosk.game.hand import Bettor, Hand
from kiosk.game.money import ZERO, share
from kiosk.game.phrase import Phrase, say
from kiosk.game.side_bets import FAMILY, LINES, ON_THE_BANK, TITLES, winning_line

if TYPE_CHECKING:
    from kiosk.game.round import Round

ONE = Decimal(1)

# The moments at which a dealer takes and pays. A hand's bust or surrender is at PLAY plus its place in the order.
DEAL, EVEN_MONEY, PEEK, PLAY, SECOND_CARD, END = 0, 1, 2, 10, 100, 101


class Line(NamedTuple):
    bet: str  # main, insurance, or a side bet's name
    amount: Decimal  # won or lost; a number of stakes if `in_stakes`
    moment: int
    why: Phrase
    odds: str = ""  # of a win
    on: Decimal | None = None  # what was staked on a win
    in_stakes: bool = False  # the stake was not recorded
    hand: Hand | None = None

    def phrases(self) -> list[Phrase]:
        """The reason, in parts to be joined by commas: blackjack, 3:2 on 25."""
        parts = [say("{name}", name=TITLES[self.bet]), self.why] if self.bet in TITLES else [self.why]
        if self.on is not None:
            return [*parts, say("{odds} on {stake}", odds=self.odds, stake=self.on)]
        return [*parts, say("{name}", name=self.odds)] if self.odds else parts

    @property
    def reason(self) -> str:
        return ", ".join(map(str, self.phrases()))


class Result(NamedTuple):
    stake: Decimal | None
    lines: list[Line]  # those known so far
    complete: bool

    @property
    def net(self) -> Decimal | None:
        return sum((line.amount for line in self.lines), ZERO) if self.complete and self.stake is not None else None


def results(round: "Round") -> dict[str, Result]:
    """Each bettor's result, as far as it is known."""
    return {who: _result(round, round.bettors[who]) for who in sorted(round.bettors)}


def blackjack_matters(round: "Round") -> bool:
    """With no hand standing: would a bank blackjack change anything?"""

    def net(bettor: Bettor, bank_blackjack: bool) -> Decimal:
        return sum((line.amount for line in _suppose(round, bettor, bank_blackjack) if line), ZERO)

    return any(bettor.insured or net(bettor, True) != net(bettor, False) for bettor in round.bettors.values())


def _result(round: "Round", bettor: Bettor) -> Result:
    if round.void:
        return Result(bettor.stake, [Line("main", ZERO, END, say("round void"), in_stakes=not bettor.stake)], True)
    if not round.dealt:
        return Result(bettor.stake, [], False)
    lines = _suppose(round, bettor, False)
    if VALUE[round.bank.cards[0]] in (1, 10):
        lines = [_agreed(round, *pair) for pair in zip(lines, _suppose(round, bettor, True), strict=True)]
    known = [line for line in lines if line]
    return Result(bettor.stake, known, len(known) == len(lines))


def _agreed(round: "Round", without: Line | None, with_blackjack: Line | None) -> Line | None:
    if without and with_blackjack and without.amount == with_blackjack.amount:
        return without
    if round.bank_blackjack is None:
        return without if round.settled else None
    line = with_blackjack if round.bank_blackjack else without
    if round.rules.hole_card and not round.bank_blackjack:
        learnt = PEEK
    else:
        learnt = END if round.settled and len(round.bank.cards) == 2 else SECOND_CARD
    return line and line._replace(moment=max(line.moment, learnt))


def _suppose(round: "Round", bettor: Bettor, bank_blackjack: bool) -> list[Line | None]:
    """A line for each of the bettor's wagers; None for one that also depends on cards to come."""
    hands = [hand for hand in round.hands if bettor.who in hand.bettors]
    lines = [_main(round, bettor, hand, hands, bank_blackjack) for hand in hands]
    if bettor.insured:
        cover = bettor.insurance or ONE / 2
        if bank_blackjack:
            line = Line("insurance", 2 * cover, DEAL, say("insurance"), "2:1", bettor.insurance)
        else:
            line = Line("insurance", -cover, DEAL, say("insurance lost"))
        lines.append(line._replace(in_stakes=bettor.insurance is None))
    lines += [_side(round, bettor, name, bank_blackjack) for name in bettor.sides]
    return lines


def _main(round: "Round", bettor: Bettor, hand: Hand, hands: list[Hand], bank_blackjack: bool) -> Line | None:
    rules, bank, recorded = round.rules, round.bank, bettor.stake is not None
    stake = bettor.stake or ONE
    at_risk = stake
    if bettor.who in hand.doubles:
        # A smaller double cannot be counted in stakes; it is shown as a full one until the stake is recorded.
        at_risk += (recorded and hand.doubles[bettor.who]) or stake

    def line(amount: Decimal, moment: int, why: Phrase, odds: str = "") -> Line:
        return Line("main", amount, moment, why, odds, at_risk if odds and recorded else None, not recorded, hand)

    def part(parts: int, of: int) -> Decimal:
        return (
            share(stake, parts, of, rules.smallest_chip, up=rules.rounding == "player")
            if recorded
            else ONE * parts / of
        )

    if bettor.even_money:
        return line(stake, EVEN_MONEY, say("even money"), "1:1")
    if hand.blackjack:
        paid_at_once = rules.hold_blackjack_against == "ace" and not rules.hole_card and VALUE[bank.cards[0]] == 10
        if bank_blackjack and not paid_at_once:
            return line(ZERO, DEAL, say("blackjack ties the bank's"))
        return line(part(*map(int, rules.blackjack_pays.split(":"))), DEAL, say("blackjack"), rules.blackjack_pays)
    if hand.surrendered:
        if bank_blackjack and rules.surrender == "late":
            return line(-stake, END, say("bank blackjack cancels the surrender"))
        return line(part(1, 2) - stake, PLAY + round.hands.index(hand), say("surrender, half lost"))
    if bank_blackjack:
        taken = _blackjack_takes(rules.dealer_blackjack_takes, hand, hands, stake, at_risk)
        if taken == at_risk:
            return line(-taken, END, say("bank blackjack"))
        why = say("bank blackjack takes the opening stake only") if taken else say("bank blackjack, stake returned")
        return line(-taken, END, why)
    if hand.bust:
        return line(-at_risk, PLAY + round.hands.index(hand), say("bust with {total}", total=hand.total))
    if not round.settled or round.bank_blackjack:
        return None
    if bank.bust:
        return line(at_risk, END, say("bank busts with {bank}", bank=bank.total), "1:1")
    if hand.total > bank.total:
        return line(at_risk, END, say("{total} beats {bank}", total=hand.total, bank=bank.total), "1:1")
    if hand.total < bank.total:
        return line(-at_risk, END, say("{total} loses to {bank}", total=hand.total, bank=bank.total))
    return line(ZERO, END, say("push on {total}", total=hand.total))


def _blackjack_takes(rule: str, hand: Hand, hands: list[Hand], stake: Decimal, at_risk: Decimal) -> Decimal:
    if rule == "original":
        # The one stake is put down to the first bust, which the dealer can then take at once.
        return stake if hand is next((other for other in hands if other.bust), hands[0]) else ZERO
    if rule == "all" or hand.bust:
        return at_risk
    return stake if rule == "obbo" or hand is next(other for other in hands if not other.bust) else ZERO


def _side(round: "Round", bettor: Bettor, name: str, bank_blackjack: bool) -> Line | None:
    moment = END if name in ON_THE_BANK else DEAL
    if moment == END and not (round.settled and bool(round.bank_blackjack) == bank_blackjack):
        return None
    stake, family = bettor.sides[name], FAMILY[name]
    won = winning_line(name, round.dealt[bettor.box], round.bank, bank_blackjack)
    if won is None:
        return Line(name, -stake, moment, say("lost"))
    odds = round.rules.pay_tables[family][won]
    return Line(name, stake * odds, moment, LINES[family][won], f"{odds}:1", stake)
