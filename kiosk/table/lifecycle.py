"""A round's life: what ends it, and what is written then."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from kiosk.following.card import Card
from kiosk.following.follower import Transcript
from kiosk.game.cards import DECK
from kiosk.game.game import why_too_many
from kiosk.game.script import box_of
from kiosk.journal import entries as e
from kiosk.journal.record import MAIN, Opening, Outcome, Record, spot_of
from kiosk.phrase import say
from kiosk.table import chips, guard, payments
from kiosk.table.draft import Draft
from kiosk.table.state import State

MOST_STEPS = 600  # in one round: more than a whole shoe, so only a device that has run away gets here

Stage = Literal["empty", "emptied", "in play", "stalled", "unpaid", "presumed", "watched", "sure"]
Occasion = Literal[
    "change",  # any entry
    "pay",
    "next wager",  # or anything else that is for between rounds
    "shuffle",
    "next round",  # its cards come after a sweep, or a recording ends
]
Ending = Literal["settle", "give up"]

# How a round ends at each stage. On any other occasion it goes on.
_SETTLES: dict[Occasion, Ending] = {
    "pay": "settle",
    "next wager": "settle",
    "shuffle": "settle",
    "next round": "settle",
}
LIFE: dict[Stage, dict[Occasion, Ending]] = {
    "empty": {},
    "emptied": {"shuffle": "give up"},  # swept or unpaid, and then its cards were all burned
    "in play": {"next round": "give up"},
    "stalled": {"shuffle": "give up", "next round": "give up"},  # finished or swept, and in doubt
    "unpaid": {"pay": "give up", "shuffle": "give up", "next round": "give up"},  # PAY has failed once
    "presumed": {"pay": "settle", "shuffle": "give up", "next round": "give up"},  # or reopened
    "watched": _SETTLES,  # sure, but it waits for the sweep so that a card too many is still its own
    "sure": _SETTLES | {"change": "settle"},  # or void
}


def stage(state: State) -> Stage:
    follower, felt = state.follower, state.follower.felt
    if felt.round and felt.round.void:
        return "sure"
    if felt.complete and not state.doubts:
        if felt.presumed or state.reopened:
            return "presumed"
        return "watched" if _under_the_camera(state) and not follower.swept else "sure"
    if not follower.begun:
        return "emptied" if follower.unpaid_at or follower.swept else "empty"
    return "unpaid" if follower.unpaid_at else "stalled" if felt.complete or follower.swept else "in play"


def meet(draft: Draft, occasion: Occasion, at: Stage | None = None) -> bool:
    """Ends the round if the occasion does, at its stage now or the one given. Returns whether it did."""
    ending = LIFE[at or stage(draft.state)].get(occasion)
    if ending:
        (_settle if ending == "settle" else give_up)(draft)
    return bool(ending)


def advance(draft: Draft) -> None:
    """Notice what the latest entry means: a stake that changed, a card that cannot be, or the end of the round."""
    if draft.state.spots.cameras:
        _follow_chips(draft)
    guard.account(draft)
    guard.call_for_approval(draft)
    guard.call_for_jackpots(draft)
    _mind_pip_tens(draft)
    for card, copies in draft.state.count().most_common(1):
        if why_too_many(card, copies, draft.state.rules) and card in draft.state.rules.deck:
            text = say("More {card} than the shoe holds: a forgotten shuffle, a misread or a foreign card", card=card)
            draft.alert("too_many_copies", text)
    if not meet(draft, "change") and ((deal := _next_deal(draft.state)) or len(draft.follower.steps) > MOST_STEPS):
        give_up(draft, deal)


def _follow_chips(draft: Draft) -> None:
    if chips.first_card_is_out(draft.state):
        close_payments(draft)
    chips.follow(draft)
    payments.follow(draft)


def close_payments(draft: Draft) -> None:
    if payments.are_open(draft.state) and (record := payments.close(draft)) and draft.state.last:
        revise(draft, draft.state.last, record)


def _mind_pip_tens(draft: Draft) -> None:
    """Decks of 48 have none, whether or not the shoe's cards are being counted."""
    state, follower = draft.state, draft.follower
    if state.rules.cards_per_deck < len(DECK) and not state.alerted("foreign_card"):
        for card in follower.cards:
            if card.seq in follower.felt.shown and (why := why_too_many(card.face, 1, state.rules)):
                draft.alert("foreign_card", why)
                return


def _under_the_camera(state: State) -> bool:
    return state.watched and any(card.seen for card in state.follower.deal.cards)


def _next_deal(state: State) -> list[Card]:
    """A whole deal's worth of cards after the round was over means that the dealer has moved on."""
    follower = state.follower
    over_at = follower.unpaid_at or follower.felt.finished_at
    if not (over_at and follower.waiting) or _under_the_camera(state):
        return []
    cards = [card for card in follower.cards if card.seq > over_at and card.from_device]
    cards = [card for card in cards if card not in follower.felt.burned]
    return cards if len(cards) >= max(6, len(follower.deal.slots)) else []


def _settle(draft: Draft) -> None:
    felt = draft.follower.felt
    outcome: Outcome = "void" if felt.round and felt.round.void else "presumed" if felt.presumed else "sure"
    _close(draft, _record(draft, outcome).with_moves(felt.moves), draft.follower.kept, kept=True)


def give_up(draft: Draft, next_deal: Sequence[Card] = ()) -> None:
    if before := draft.state.reopened:  # a correction that was abandoned leaves the round as it was paid
        record = replace(before, revision=before.revision + 1)
    else:
        draft.alert("not_followed", say("Round {number} was not followed", number=draft.state.number))
        felt, deal = draft.follower.felt, draft.follower.deal
        # Under rules that conflict no round can open, so nothing was staked or dealt.
        known = felt.moves if felt.round else deal.open()[1] if deal.cards or deal.wagers else []
        record = _record(draft, "not_followed").as_far_as(known)
    _close(draft, record, next_deal or (draft.follower.kept if draft.follower.swept else []), kept=False)


def _record(draft: Draft, outcome: Outcome) -> Record:
    state, felt, before = draft.state, draft.follower.felt, draft.state.reopened
    shuffled = any(move.verb == "shuffle" for move in felt.shoe_moves)
    restaked, deal = guard.restakes(state), felt.deal
    after_result = (each.who for each in restaked if each.after_result and each.bet == MAIN and each.now)
    return Record(
        number=state.number,
        revision=before.revision + 1 if before else 1,
        time=before.time if before else draft.time,
        dealer=before.dealer if before else state.dealer.name,
        person=(before or state.dealer).person,
        outcome=outcome,
        presumed=felt.presumed if outcome == "presumed" else [],
        opening=state.transcript.opening,
        shoe_moves=list(map(str, felt.shoe_moves)),
        moves=[],
        evidence=[],
        results=before.results if before else None,
        paid=before.paid if before else {},
        repaid=before.repaid if before else {},
        returned=before.returned if before else [],
        restaked=restaked,
        seen=[spot_of(*key) for key in sorted(deal.seen) if deal.wagers[key].amount and box_of(key[0]) in deal.boxes],
        paid_seen=before.paid_seen if before else [],
        late=sorted({*(before.late if before else ()), *after_result}),
        minimums={box: least for box, least in state.minimums().items() if box in felt.deal.boxes},
        players=state.players() if outcome in ("void", "not_followed") else state.players(deal.boxes),
        corrections=guard.corrections(state),
        check=list(map(str, state.doubts)),
        doubts=list(state.doubts),
        boxes=tuple(draft.follower.deal.boxes),
        burn_due=felt.burn_due,
        cut=felt.cut or state.alerted("shoe_empty") or bool(state.last and state.last.cut and not shuffled),
        shoe=state.shoe,
    )


def _close(draft: Draft, record: Record, carried: Sequence[Card], *, kept: bool) -> None:
    draft.publish_faces(closing=True)
    state, swept = draft.state, draft.follower.swept
    opening = Opening(state.next_rules or state.rules, record.boxes, record.burn_due)
    _file(draft, record, state.reopened)
    draft.update(
        number=state.number + 1,
        played=draft.state.seq,
        transcript=Transcript(opening, state.ahead, state.transcript.faces if state.ahead else {}),
        ahead=(),
        next_rules=None,
        spent=state.spread,
        reopened=None,
        seen=(state.seen if record.shoe not in (None, record.number) else Counter()) + Counter(record.faces()),
        approved=tuple(each for each in state.approved if each[0] >= state.number),
        alerts=tuple(each for each in draft.state.alerts if each[0] >= state.number),
    )
    for seq, cause in state.follower.gaps.items():
        if 0 < swept < seq and cause in ("restart", "unrecorded"):  # keys refused since the sweep were the next round's
            draft.gap(cause)
    for card in carried:
        witness, awaited = card.witness if card.from_device else e.KEYED, bool(card.awaited and swept)
        draft.card(card.face, e.CardDrawn(witness, again=card.seq, kept=kept, awaited=awaited))
    draft.accounted = draft.state


def revise(draft: Draft, before: Record, record: Record) -> None:
    """Write a round again, as with a late stake or with what was paid. One request makes one revision."""
    _file(draft, record if draft.drop_unwritten_record() else replace(record, revision=before.revision + 1), before)
    if (last := draft.state.last) and record.shoe is not None and record.shoe == last.shoe:
        draft.update(seen=draft.state.seen - Counter(before.faces()) + Counter(record.faces()))


def _file(draft: Draft, record: Record, before: Record | None) -> None:
    for who, (paid, due) in record.mispays().items():
        if before is None or before.mispays().get(who) != (paid, due):
            sums = {"who": who, "paid": paid, "due": due}
            text = (
                say("Mispay on {who} by {dealer}: {paid} paid, {due} due", dealer=record.dealer, **sums)
                if record.dealer
                else say("Mispay on {who}: {paid} paid, {due} due", **sums)
            )
            draft.alert("mispay", text, record.number)
    draft.write(record, record.number)
    last, settled = draft.state.last, draft.state.settled
    if last is None or last.number <= record.number:
        draft.update(last=record)
    if record.results and (settled is None or settled.number <= record.number):
        draft.update(settled=record)
