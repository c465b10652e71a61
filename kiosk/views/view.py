"""The table as a role may see it. Every screen and reply is made from this, and no hidden face gets into it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from decimal import Decimal
from typing import Any

from kiosk.accounts.chips import Stack, usual_tray
from kiosk.following.card import Place
from kiosk.following.follower import Follower
from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK, Hand
from kiosk.game.money import write_amount
from kiosk.game.round import Phase, Round
from kiosk.game.script import Move, box_of
from kiosk.game.settlement import END, Result, side_wins
from kiosk.journal.entries import BOTH, CAMERA, SHOE
from kiosk.journal.record import Face, spot_of, wager_at
from kiosk.phrase import Phrase, say
from kiosk.table import guard
from kiosk.table.chips import first_card_is_out
from kiosk.table.payments import overs
from kiosk.table.state import State
from kiosk.table.witnesses import CAMERA_FAULTS
from kiosk.views.payouts import Action, Payout, SideWin, action_for, payout, side_win
from kiosk.views.prompts import offered_keys, prompt, raises, shoe_notice


@dataclass(frozen=True)
class CardView:
    card: str
    entry: int  # what a correction calls it
    witness: str


@dataclass(frozen=True)
class HandView:
    cards: list[CardView]
    total: int | None = None
    soft: bool = False
    status: str = ""  # blackjack, bust, surrendered, rescued or doubled
    bettors: tuple[str, ...] = ()
    doubled_by: tuple[str, ...] = ()
    outcome: Action | None = None  # for the seated bettor
    turn: bool = False
    buttons: int = 0  # free bets, for each bettor


@dataclass(frozen=True)
class Cover:
    """Insurance: the most that a bettor may place, or what they have placed."""

    who: str
    amount: Decimal | None
    placed: bool
    may_insure: bool
    even_money: bool  # is on offer


@dataclass(frozen=True)
class BoxView:
    box: int
    playing: bool  # in the open round, or else in the next
    stakes: dict[str, Decimal | None]  # likewise
    side_bets: dict[str, dict[str, Decimal | None]]
    hands: list[HandView]
    covers: list[Cover]
    payouts: list[Payout]
    side_wins: list[SideWin] = field(default_factory=list)
    minimum: Decimal | None = None  # if it keeps an old one
    seen: dict[str, list[Stack]] = field(default_factory=dict)  # by spot: the chips of a stake that was read from them
    players: dict[str, str] = field(default_factory=dict)  # by bettor, their numbers


@dataclass(frozen=True)
class View:
    table: str
    state: str
    round: int  # the one on the felt: a settled round stays until the next deal
    settled: bool
    complete: bool  # every card is out, and the round waits for PAY
    certainty: str  # sure, presumed or check; once settled, also void or not_followed
    check: list[Phrase]
    recording: bool
    devices: dict[str, bool | None]
    dealer: str
    prompt: Phrase | None
    notice: Phrase | None
    boxes: list[BoxView]
    bank: HandView
    bank_must: str  # draw, stand, or nothing yet
    witnesses: list[str]
    camera_fault: Phrase | None
    disputed: int | None  # the zone whose picture goes with the doubt
    unplaced: list[CardView]
    alerts: list[Phrase]
    last_round: dict[str, Any] | None
    next: Place | None = None  # the dealer's alone: it would be advice to a player
    aimed: bool = False
    second_pay: bool = False
    keys: tuple[str, ...] = ()
    bank_wins: list[SideWin] = field(default_factory=list)  # side bets on the bank's hand, for any box
    awaiting_floor: list[str] = field(default_factory=list)  # bettors
    free_keys: tuple[str, ...] = ()
    gifts: dict[str, str] = field(default_factory=dict)  # by key, the bet for the dealer that could follow it


NOT_RECORDING = say("The journal cannot be written: deal and pay by hand")


def view(state: State, role: str, chips: Mapping[Decimal, str] | None = None) -> View:
    follower = state.follower
    record = state.on_show
    doubts = [*([] if state.recording else [NOT_RECORDING]), *state.doubts]
    if record:
        round, certainty = record.played[0], str(record.outcome)
    else:
        round, certainty = (
            follower.felt.round,
            "check" if doubts else "presumed" if follower.felt.presumed else "sure",
        )
    laid: Follower | None = None if record else follower
    guarded = role == "display" and laid is not None and certainty != "sure"  # players are shown no guess at a payout
    if guarded and certainty == "check":
        round = laid = None
    known = {}
    if state.recording and certainty != "check" and not guarded:
        known = record.played[1] if record else state.transcript.results
    tray = chips or usual_tray(state.rules.smallest_chip)
    paid = {who: record.payments(who)[-1] for who in record.paid} if record else {}
    number = record.number if record else state.number
    held = guard.held(state, number, known)
    payouts = [
        payout(who, result, tray, paid.get(who), held.get(who), {} if role == "display" else overs(state, number, who))
        for who, result in known.items()
        if result.lines
    ]
    hands = {box: _hands(box, round, laid, known) for box in range(BANK, 8)}
    if guarded and round and round.rules.hole_card and UNSEEN in round.bank.cards:
        hands = _before_the_turn(hands, follower)
        round = None
    staff = role != "display"
    minimums, players = (state.minimums(), state.players()) if staff else ({}, {})
    wins, bank_wins = _side_wins(state, round, known, held) if staff and round and known else ({}, [])
    wagers = sorted(follower.deal.wagers.items())
    boxes = [
        BoxView(
            box,
            box in follower.deal.boxes,
            *_wagers(move for _, move in wagers if box_of(move.who) == box and box in follower.deal.boxes),
            hands[box],
            _covers(box, round),
            [each for each in payouts if box_of(each.who) == box],
            wins.get(box, []),
            minimums.get(box),
            _chips(state, box, tray) if staff and state.spots.cameras else {},
            {who: player for who, player in players.items() if box_of(who) == box},
        )
        for box in range(1, 8)
        if box <= state.rules.boxes or hands[box]
    ]
    witnesses = {card.witness for box in hands.values() for hand in box for card in hand.cards}
    witnesses = witnesses - {BOTH} | {SHOE, CAMERA} if BOTH in witnesses else witnesses
    seen = View(
        state.table,
        state.stamp,
        number,
        record is not None,
        follower.felt.complete,
        certainty,
        doubts,
        state.recording,
        state.devices,
        state.dealer.name,
        prompt(state),
        shoe_notice(state),
        boxes,
        hands[BANK][0] if hands[BANK] else HandView([]),
        _bank_must(round),
        sorted(witnesses, reverse=True),
        CAMERA_FAULTS.get(state.camera_fault),
        next((each.box for each in follower.disagreements), None),
        [CardView(UNSEEN, card.seq, card.witness) for card in follower.overdue],
        [alert.text for number, alert in state.alerts if number >= state.number - (not follower.begun)],
        state.settled.summary() if state.settled else None,
        bank_wins=bank_wins,
        awaiting_floor=list(held),
    )
    if not staff:
        check = [say("The dealer is checking")] if doubts else []
        return replace(seen, check=check, prompt=None, unplaced=[], alerts=[], disputed=None)
    keys, second_pay = tuple(offered_keys(state)), bool(follower.unpaid_at and state.doubts)
    free_keys, gifts = raises(state, keys)
    # A working camera sees where each card goes.
    presumes = role == "dealer" and (follower.aim or not state.watched)
    aim = {"next": follower.next_place(), "aimed": bool(follower.aim)} if presumes else {}
    return replace(seen, keys=keys, free_keys=free_keys, gifts=gifts, second_pay=second_pay, **aim)  # type: ignore[arg-type]


def _chips(state: State, box: int, tray: Mapping[Decimal, str]) -> dict[str, list[Stack]]:
    """Before the first card, what stands on a box's spots now; after it, the stakes that were taken from them."""
    deal = state.follower.deal
    if first_card_is_out(state):
        spots = [deal.stood[spot_of(*key)] for key in deal.seen if deal.wagers[key].amount and box in deal.boxes]
    else:
        sure = [news.seen for news in state.spots.news.values() if news.seen.value]
        spots = [seen for seen in sure if len(seen.stacks) == 1 or not state.on_show]  # else it is being paid
    found = {}
    for seen in sorted(spots, key=lambda seen: seen.spot):
        if box_of(wager_at(seen.spot)[0]) == box:
            counts = sorted(Counter(chip for stack in seen.stacks for chip in stack.chips).items(), reverse=True)
            found[seen.spot] = [Stack(value, tray.get(value, "blue"), count) for value, count in counts]
    return found


def _before_the_turn(hands: dict[int, list[HandView]], follower: Follower) -> dict[int, list[HandView]]:
    """Had the dealer moved on unkeyed, any presumed hit but the first three might be the next round's hole card."""
    dealt = {card.seq for card in follower.deal.cards}
    drawn = [card for box in hands.values() for hand in box for card in hand.cards if card.entry not in dealt]
    unsafe = {card for card in sorted(drawn, key=lambda card: card.entry)[3:] if card.witness == SHOE}

    def covered(hand: HandView) -> HandView:
        cards = [replace(card, card=UNSEEN) if card in unsafe else card for card in hand.cards]
        return replace(hand, turn=False) if cards == hand.cards else HandView(cards)

    return {box: list(map(covered, each)) for box, each in hands.items()}


def _side_wins(
    state: State, round: Round, known: dict[str, Result], held: Collection[str]
) -> tuple[dict[int, list[SideWin]], list[SideWin]]:
    """By box, and then the bank's: those that nobody keyed, and those due only since the headline went on."""
    by_box: dict[int, list[SideWin]] = {box: [] for box in round.dealt if round.rules.side_bets}
    on_the_bank = {}
    for box, wins in by_box.items():
        bettors = [who for who in known if box_of(who) == box]
        for line in side_wins(round, box):
            if line.moment == END:
                on_the_bank[line.bet] = side_win("", line)
            elif not any(line.bet in round.bettors[who].sides for who in bettors):
                wins.append(side_win(f"{box}a", line))
        for who in (who for who in bettors if who not in held):
            last = max((line.moment for line in known[who].lines), default=0)
            if won := [line for line in known[who].lines if line.amount > 0 and line.moment < last and line.title]:
                wins += [side_win(who, line) for line in guard.just_due(state, who, won)]
    return by_box, list(on_the_bank.values())


def _wagers(wagers: Iterable[Move]) -> tuple[dict[str, Decimal | None], dict[str, dict[str, Decimal | None]]]:
    """The stakes, and the side bets."""
    stakes, sides = {}, dict[str, dict[str, Decimal | None]]()
    for move in wagers:
        if move.verb == "side":
            sides.setdefault(move.who, {})[move.name] = move.amount
        else:
            stakes[move.who] = move.amount
    return stakes, sides


def _covers(box: int, round: Round | None) -> list[Cover]:
    if round is None or round.settled or round.bank_blackjack is not None:
        return []
    covers = []
    for who, bettor in sorted(round.bettors.items()):
        if bettor.box == box and (round.insurance_open or bettor.insured):
            may, even = not round.why_not_insure(bettor), not round.why_not_even_money(bettor)
            if may or even or bettor.insured:
                amount = bettor.insurance if bettor.insured else round.most_insurance(bettor)
                covers.append(Cover(who, amount, bettor.insured, may, even))
    return covers


def _hands(box: int, round: Round | None, laid: Follower | None, known: dict[str, Result]) -> list[HandView]:
    if round:
        return [_hand(round, hand, known) for hand in round.hands_of(box) if hand.cards]
    dealt = zip(laid.deal.cards, laid.deal.slots, strict=False) if laid else ()
    backs = [CardView(UNSEEN, card.seq, card.witness) for card, slot in dealt if slot == box]
    return [HandView(backs)] if backs else []


def _hand(round: Round, hand: Hand, known: dict[str, Result]) -> HandView:
    states = {"blackjack": hand.blackjack, "bust": hand.bust, "surrendered": hand.surrendered}
    states |= {"rescued": hand.rescued, "doubled": bool(hand.doubles)}
    seated = known.get(hand.bettors[0]) if hand.bettors else None
    line = next((line for line in seated.lines if line.hand is hand), None) if seated else None
    return HandView(
        [CardView(str(face), face.seq, face.witness) for face in hand.cards if isinstance(face, Face)],
        None if hand.doubles and UNSEEN in hand.cards else hand.total,
        hand.called_soft and len(hand.cards) > 1 and UNSEEN not in hand.cards,
        next((name for name, holds in states.items() if holds), ""),
        tuple(hand.bettors),
        tuple(hand.doubles),
        "take" if line and line.lost else action_for(line.amount) if line else None,
        round.phase is Phase.PLAY and round.turn is hand,
        hand.free_split + hand.free_double,
    )


def _bank_must(round: Round | None) -> str:
    if round and round.phase is Phase.BANK:
        return "draw"
    return (
        "stand"
        if round and round.phase in (Phase.FACE_DOWN, Phase.SETTLED) and not (round.void or round.bank.bust)
        else ""
    )


def plain(value: Any) -> Any:
    """A view as the API gives it: English sentences, and amounts as strings."""
    if isinstance(value, Phrase | Place):
        return str(value)
    if isinstance(value, Decimal):
        return write_amount(value)
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value
