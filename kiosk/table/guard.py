"""Guarding the money: stakes that come or change once cards are out, and wins that wait for the floor."""

from collections.abc import Mapping
from decimal import Decimal

from kiosk.following.follower import Follower
from kiosk.game.money import ZERO
from kiosk.game.script import box_of
from kiosk.game.settlement import Line, Result
from kiosk.journal import entries as e
from kiosk.journal.record import MAIN, Restake
from kiosk.phrase import Phrase, say
from kiosk.table.draft import Draft
from kiosk.table.state import State


def account(draft: Draft) -> None:
    """Compares the stakes with those of a moment ago, so that no way of changing one needs a check of its own."""
    before, state = draft.accounted, draft.state
    was, now = _stakes(before.follower), _stakes(state.follower)
    if was != now and _cards_are_out(before):
        for who, bet in sorted(was | now):
            (old, played), (new, plays) = (stakes.get((who, bet), (None, False)) for stakes in (was, now))
            if old == new:  # then only its box may have left the round, or joined it
                if played and not plays and corrections(state):  # else the deal skipped it, so it was empty
                    new = None
                elif plays and not played and draft.asked:
                    old = None
            if old != new:
                note(draft, Restake(who, bet, old, new, _showing(before), bool(state.reopened)), restakes(state))
    draft.accounted = draft.state


def note(draft: Draft, change: Restake, earlier: list[Restake], round: int | None = None) -> None:
    """A stake that is keyed again after it was withdrawn is a change too, and not merely late."""
    draft.write(change, round)
    if change.was is not None or any(each.wager == change.wager for each in earlier):
        draft.guarded("changed", told(change), round)


def told(change: Restake) -> Phrase:
    return say(
        "The stake of {wager} went from {was} to {now}, with {cards} showing",
        wager=change.wager,
        was=change.was or ZERO,
        now=change.now or ZERO,
        cards=" ".join(change.cards) or "–",
    )


def restakes(state: State) -> list[Restake]:
    return [body for _, body in state.transcript.events if isinstance(body, Restake)]


def _stakes(follower: Follower) -> dict[tuple[str, str], tuple[Decimal | None, bool]]:
    """Each recorded stake, and whether it is in play."""
    wagers, boxes = follower.deal.wagers, follower.deal.boxes
    return {
        (who, side or MAIN): (move.amount, box_of(who) in boxes and (who[-1] == "a" or (who, "") in wagers))
        for (who, side), move in wagers.items()
        if move.amount
    }


def _cards_are_out(state: State) -> bool:
    """A card that was undone or moved away has been seen all the same."""
    events = state.transcript.events
    moved = any(isinstance(body, e.Undone | e.CardMoved) and body.of for _, body in events)
    return state.follower.begun or moved or bool(ever_shown(state))


def ever_shown(state: State) -> list[str]:
    faces = state.transcript.faces
    return [faces[seq] for seq, _ in state.transcript.events if seq in faces and seq not in state.sealed]


def _showing(state: State) -> list[str]:
    follower = state.follower
    return [card.face for card in follower.cards if card.seq in follower.felt.shown] or ever_shown(state)


def corrections(state: State) -> int:
    """Keying the boxes once a stake is down and a card is out is one too, since it may give the stake other cards."""
    deal, events = state.follower.deal, state.transcript.events
    count = sum(e.corrects(body) for _, body in events)
    if (cards := [*deal.cards, *state.follower.unplaced]) and any(wager.amount for wager in deal.wagers.values()):
        staked = min(seq for seq, body in events if isinstance(body, e.StakeKeyed | e.BetPosted | e.StakesSeen))
        since = max(staked, min(card.seq for card in cards))
        count += sum(isinstance(body, e.BoxesKeyed) for seq, body in events if seq > since)
    return count


def held(state: State, number: int, known: Mapping[str, Result]) -> dict[str, Decimal]:
    """The wins so far that wait for the floor. Once it has approved one, only as much again needs it anew."""
    if (limit := state.policy.approve_over) is None:
        return {}
    approved = {each.who: each.amount for round, each in state.approved if round == number}
    wins = {who: _won(result) for who, result in known.items()}
    return {who: win for who, win in wins.items() if win - approved.get(who, ZERO) > limit}


def _won(result: Result) -> Decimal:
    """A side bet is paid before the main bet is lost, so losses are not set against it."""
    return sum((line.amount for line in result.lines if line.amount > 0 and not line.in_stakes), ZERO)


def _on_screen(state: State) -> tuple[int, dict[str, Result]]:
    """The number of the round that the dealer sees, and its results so far."""
    if last := state.on_show:
        return last.number, last.played[1]
    return state.number, {} if state.doubts else state.transcript.results


def held_on_screen(state: State) -> tuple[int, dict[str, Decimal]]:
    """That round's number, and its wins that wait."""
    number, known = _on_screen(state)
    return number, held(state, number, known)


def cards_on_screen(state: State) -> int:
    return len(last.faces() if (last := state.on_show) else state.follower.felt.shown)


def just_due(state: State, who: str, earlier: list[Line]) -> list[Line]:
    """Of a bettor's earlier wins, those that could not be paid until after the latest card.

    They were keyed late, or waited for the floor. Any other has been on the screen, and must not be paid twice.
    """
    last, showing, limit = state.on_show, cards_on_screen(state), state.policy.approve_over
    number = last.number if last else state.number
    approvals = [each for round, each in state.approved if (round, each.who) == (number, who)]
    if (
        limit is not None
        and approvals
        and approvals[0].showing >= showing
        and sum(line.amount for line in earlier) > limit
    ):
        return earlier
    changes = last.restaked if last else restakes(state)
    late = {each.bet for each in changes if each.who == who and (each.after_result or len(each.cards) >= showing)}
    return [line for line in earlier if line.bet in late]


def call_for_approval(draft: Draft) -> None:
    if draft.state.policy.approve_over is None:
        return
    number, wins = held_on_screen(draft.state)
    alerts = (alert for at, alert in draft.state.alerts if (at, alert.code) == (number, "approval"))
    unanswered = {alert.text.words.get("who"): not alert.by for alert in alerts}
    for who, win in wins.items():
        if not unanswered.get(who):
            draft.alert("approval", say("{who} wins {amount}, which waits for the floor", who=who, amount=win), number)


def call_for_jackpots(draft: Draft) -> None:
    state = draft.state
    if not (state.on_show.opening if state.on_show else state).rules.calls_the_floor:
        return
    number, known = _on_screen(state)
    called = [alert.text.words["who"] for at, alert in state.alerts if (at, alert.code) == (number, "jackpot")]
    for who, result in known.items():
        if who not in called and any(line.floor for line in result.lines):
            draft.alert("jackpot", say("{who} has a jackpot, which the floor must pay", who=who), number)
