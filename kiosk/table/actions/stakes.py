"""Stakes keyed on the dealer's screen. They are optional, and may come before the deal, during it or after it."""

from collections.abc import Mapping
from decimal import Decimal

from kiosk.game.hand import FOR_DEALER
from kiosk.game.limits import keeps_old_minimum, why_outside_limits
from kiosk.game.round import Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move, box_of
from kiosk.journal import entries as e
from kiosk.phrase import Illegal, say
from kiosk.table import lifecycle
from kiosk.table.actions.referee import correcting
from kiosk.table.draft import Draft
from kiosk.table.witnesses import move_on_if_swept


def stake(draft: Draft, wager: Move) -> None:
    """A main bet or a side bet for the round in play, or the next. It replaces one keyed before."""
    move_on_if_swept(draft)
    if (keyed := draft.follower.deal.wagers.get((wager.who, ""))) and keyed.amount:
        lifecycle.meet(draft, "next wager")  # a second stake after the result is the next round's
    stake_this_round(draft, wager)


def stake_this_round(draft: Draft, wager: Move) -> None:
    deal, box = draft.follower.deal, box_of(wager.who)
    if deal.cards and box not in deal.boxes:
        raise Illegal("box {box} is not in this round", box=box)
    others = list(deal.wagers.values()) if box in deal.boxes else []
    wager = within_limits(draft, deal.rules, others, wager, draft.state.minimums())
    with correcting(draft):
        draft.play(e.StakeKeyed(str(wager)))


def withdraw(draft: Draft, who: str, side: str = "") -> None:
    if (who, side) not in draft.follower.deal.wagers:
        raise Illegal("{who} has no bet in this round", who=who)
    with correcting(draft):
        draft.write(e.StakeWithdrawn((who, side)))


def repeat(draft: Draft) -> None:
    """Last round's stakes again, on the boxes in play. An old stake never passes for a fresh one unasked."""
    move_on_if_swept(draft)
    if any(wager.amount for wager in draft.follower.deal.wagers.values()):
        lifecycle.meet(draft, "next wager")
    last, deal = draft.state.last, draft.follower.deal
    wagers = [move for move in (last.parsed() if last else []) if move.verb in ("bet", "side")]
    wagers = [move for move in wagers if box_of(move.who) in deal.boxes and (move.amount or move.who[-1] != "a")]
    wagers = [move for move in wagers if move.who[-1] != FOR_DEALER]  # a gift is not made again unasked
    if not wagers:
        raise Illegal("the last round had no stakes to repeat")
    for wager in wagers:
        if (wager.who, wager.name if wager.verb == "side" else "") not in deal.wagers:
            stake_this_round(draft, wager)


def grant_minimum(draft: Draft, box: int, amount: Decimal | None) -> None:
    """For a player who sat down before the minimum was raised. It holds until the box empties."""
    state = draft.state
    if not (amount := amount or state.old_minimum) or amount >= state.rules.min_bet:
        raise Illegal("an old minimum is an amount under the table's {limit}", limit=state.rules.min_bet)
    if box > state.rules.boxes:
        raise Illegal("there is no box {box}: this table has {boxes}", box=box, boxes=state.rules.boxes)
    draft.need_floor("outside_limits", say("Box {box} keeps a minimum of {amount}", box=box, amount=amount))
    draft.write(e.MinimumGranted(box, amount))


def seat_player(draft: Draft, who: str, player: str) -> None:
    """From the round in play, or from the next if this one has settled."""
    move_on_if_swept(draft)
    if lifecycle.stage(draft.state) == "watched":
        lifecycle.meet(draft, "next wager")
    if draft.follower.felt.complete and draft.state.players().get(who, player) != player:
        raise Illegal("this round is still that player's: press PAY first")
    if who[-1] == FOR_DEALER:
        raise Illegal("a bet for the dealer is no part of a player's rating")
    Round(draft.state.rules).play(Move("bet", who))  # which refuses a place that the table lacks
    draft.write(e.PlayerKeyed(who, player))


def within_limits(
    draft: Draft,
    rules: Rules,
    others: list[Move],
    wager: Move,
    minimums: Mapping[int, Decimal],
    round: int | None = None,
) -> Move:
    """The stake, marked `ruled` if it is outside the limits and the floor accepts it, now or by an old minimum."""
    outside = why_outside_limits(rules, others, wager)
    if outside and not keeps_old_minimum(rules, others, wager, minimums):
        draft.need_floor("outside_limits", outside, round)
    return wager._replace(ruled=bool(outside))
