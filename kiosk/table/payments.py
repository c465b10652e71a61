"""What the dealer sets beside a stake, compared with what is due."""

from dataclasses import replace
from decimal import Decimal
from string import ascii_lowercase

import msgspec

from hardware.sightings import SpotSeen
from kiosk.following.raises import raised
from kiosk.game.money import ZERO
from kiosk.game.round import Round
from kiosk.game.script import box_of
from kiosk.game.settlement import END
from kiosk.journal.record import INSURANCE, MAIN, Record, wager_at
from kiosk.phrase import say
from kiosk.table import chips
from kiosk.table.draft import Draft
from kiosk.table.state import State
from kiosk.table.watch import Snapshot, Watch


def _watched_round(state: State) -> Round | None:
    if state.spots.round == state.number:
        return None if state.doubts or state.reopened else state.follower.felt.round
    last = state.last
    return last.played[0] if last and last.number == state.spots.round else None


def follow(draft: Draft) -> None:
    round = _watched_round(draft.state) if draft.state.spots.watches else None
    for spot, watch in draft.state.spots.watches.items() if round and not round.void else ():
        if round and spot in draft.state.spots.news and chips.is_decided(round, *wager_at(spot)):
            watch = _judged(draft, round, watch, draft.state.spots.news[spot].seen)
            draft.update(spots=draft.state.spots.watching(spot, watch))


def _laid(round: Round, who: str, bet: str) -> list[Decimal | None]:
    bettor = round.bettors[who]
    if bet == MAIN:
        return [bettor.stake, *raised(round, who)[0]]
    return [bettor.insurance if bet == INSURANCE else bettor.sides[bet]]


def _judged(draft: Draft, round: Round, watch: Watch, now: SpotSeen) -> Watch:
    who, bet = wager_at(now.spot)
    lines, laid = chips.lines_of(round, who, bet), _laid(round, who, bet)
    # A back bettor who was taken not to follow a raise may have, with a stack that the others hid.
    declined = bet == MAIN and len(laid) < len(_laid(round, f"{box_of(who)}a", MAIN))
    if declined or None in laid or any(line.in_stakes for line in lines) or chips.lines_of(round, who, "bonus"):
        return replace(watch, due=None, over=None)
    staked = sum(filter(None, laid), watch.surplus)
    if (due := staked + sum(line.amount for line in lines)) != watch.due:  # it is new, or was corrected
        watch = replace(watch, due=due, over=None, done=False)
    if watch.done or (total := now.value) is None:
        return watch
    wins, losses = sum(max(line.amount, ZERO) for line in lines), [line for line in lines if line.amount < 0]
    # Of a split whose first hand bust, only the second's stake still stands when the dealer comes to pay.
    resting = staked + sum(line.amount for line in losses if line.moment < END and len(lines) > 1)
    if wins and total in (due, resting + wins) and (total != resting or watch.over is not None):  # a loser may go last
        return replace(watch, over=ZERO, done=True)
    if total <= resting:
        waits = total >= due - wins if wins else total == resting and now == watch.last
        return replace(watch, done=not waits)
    if wins and len(now.stacks) > max(1, len(watch.stood.seen.stacks)) + len(laid) - 1 - len(losses):
        return _paid(draft, watch, now, total - due)
    if not wins and set(watch.last.stacks) < set(now.stacks) and total >= 2 * resting:  # less is the next stake
        return _paid(draft, watch, now, total - due)
    if wins and watch.over is None and _is_on_top(watch.last, now):
        return replace(chips.changed(draft, watch, resting), last=now, due=due + total - resting)
    return replace(watch, done=True)


def _paid(draft: Draft, watch: Watch, now: SpotSeen, over: Decimal) -> Watch:
    """A dealer builds a payment up and a player takes it down, so the most that stood there is what was paid."""
    if watch.over is not None and over <= watch.over:
        return watch
    return replace(watch, over=over, paid=draft.state.spots.news[now.spot].picture)


def _is_on_top(before: SpotSeen, now: SpotSeen) -> bool:
    pairs = zip(before.stacks, now.stacks, strict=False)
    same = len(before.stacks) == len(now.stacks) and before.value is not None and before != now
    return same and all(abs(a.at - b.at) < 8 and b.chips[: len(a.chips)] == a.chips for a, b in pairs)


def overs(state: State, number: int, who: str) -> dict[str, Decimal]:
    """By bet, what a bettor was seen to be paid in a round, less what is due."""
    watches = state.spots.watches.items() if state.spots.round == number else ()
    return {
        bet: watch.over
        for spot, watch in watches
        for of, bet in [wager_at(spot)]
        if of == who and watch.over is not None
    }


def are_open(state: State) -> bool:
    """Whether payments are being watched for a round that has ended."""
    return bool(state.spots.watches) and state.spots.round < state.number


def close(draft: Draft) -> Record | None:
    """It is too late to put anything right. Returns the last round with its mispays, if any were seen."""
    state, spots, found = draft.state, draft.state.spots, dict[str, Decimal]()
    snapshots, last = list[Snapshot](), state.last if _watched_round(state) else None
    for spot, watch in spots.watches.items() if last else ():
        over, picture, news = watch.over, watch.paid, spots.news.get(spot)
        if over is None and not watch.done and watch.due is not None and news and news.clear:
            untouched = news.seen == watch.last and set(watch.stood.seen.stacks) <= set(news.seen.stacks)
            left = news.seen.value if untouched else None
            over, picture = max(ZERO, (left or ZERO) - watch.due), news.picture  # a loser left standing
        if over:
            who = wager_at(spot)[0]
            found[who] = found.get(who, ZERO) + over
            snapshots.append(Snapshot(spots.round, state.seq, "paid" + ascii_lowercase[len(snapshots) % 26], picture))
    draft.update(spots=replace(spots, watches={}, snapshots=spots.showing(*snapshots)))
    if last is None:
        return None
    paid = {who: due + over for who, over in found.items() if over and (due := last.due(who)) is not None}
    for who in sorted(paid.keys() & last.paid.keys()):
        if (seen := paid.pop(who)) not in last.payments(who):
            told = {"who": who, "seen": seen, "paid": last.paid[who]}
            draft.alert("mispay", say("The chips show {seen} paid to {who}, and {paid} was keyed", **told), last.number)
    return msgspec.structs.replace(last, paid=last.paid | paid, paid_seen=sorted(paid)) if paid else None
