"""What the chips on the spots mean while a round is played: its stakes, their raises, and any change to them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from hardware.sightings import SeenStack, SpotNews, SpotSeen
from kiosk.following.follower import Follower
from kiosk.following.raises import raised
from kiosk.game.cards import VALUE
from kiosk.game.hand import FOR_DEALER
from kiosk.game.limits import keeps_old_minimum, why_outside_limits
from kiosk.game.money import ZERO
from kiosk.game.round import Round
from kiosk.game.script import Move, box_of
from kiosk.game.settlement import END, Line, result_of
from kiosk.journal import entries as e
from kiosk.journal.record import INSURANCE, MAIN, Face, wager_at
from kiosk.phrase import say
from kiosk.table import guard
from kiosk.table.draft import Draft
from kiosk.table.state import State
from kiosk.table.watch import Snapshot, Watch

_FIRST_CARDS = 2  # by when a stake that was being put down at the first card has been read


def hear(draft: Draft, device: str, news: SpotNews) -> None:
    spots, spot = draft.state.spots, news.seen.spot
    before = spots.news.get(spot, SpotNews(SpotSeen(spot, ())))
    if news.seen != before.seen and not draft.state.closed:
        draft.write(news.seen, spots.round if draft.state.on_show and spots.watches else draft.state.number)
    news = news._replace(picture=news.picture or before.picture)
    draft.update(spots=replace(spots, news=spots.news | {spot: news}, cameras=spots.cameras | {spot: device}))


def lose(draft: Draft, device: str) -> None:
    spots = draft.state.spots
    lost = [spot for spot in spots.news if spots.cameras[spot] == device]
    if lost and spots.round == draft.state.number:
        draft.write(e.SpotsLost(tuple(lost)))
    news = {spot: each for spot, each in spots.news.items() if spot not in lost}
    # A mispay that was seen is recorded all the same.
    watches = {spot: replace(each, done=True) if spot in lost else each for spot, each in spots.watches.items()}
    draft.update(spots=replace(spots, news=news, watches=watches))


def first_card_is_out(state: State) -> bool:
    """One that waits for the card camera may be a burn card."""
    return bool(state.follower.deal.cards or (state.follower.unplaced and not state.watched))


def follow(draft: Draft) -> None:
    state, spots = draft.state, draft.state.spots
    if state.reopened:
        return
    if spots.round != state.number:
        if first_card_is_out(state):
            _begin(draft)
    elif not (first_card_is_out(state) or guard.ever_shown(state)):  # it was burned after all
        _stand(draft, {})
        draft.update(spots=replace(draft.state.spots, round=0))
    else:
        _take_late_readings(draft)
        for spot, watch in draft.state.spots.watches.items():
            if watch.stood.clear and not watch.done and box_of(wager_at(spot)[0]) in draft.follower.deal.boxes:
                news = spots.news[spot]
                watch = _mind_stake(draft, spot, _mind_raises(draft, spot, watch, news.seen))
                watch = replace(watch, clear_at=len(draft.follower.cards)) if news.clear else watch
                draft.update(spots=draft.state.spots.watching(spot, watch))


def _begin(draft: Draft) -> None:
    """A kiosk that starts in mid-round cannot know what stood there at the first card."""
    state, follower = draft.state, draft.follower
    out = len(follower.deal.cards) + len(follower.unplaced)
    in_time = not follower.deal.stood and (out <= _FIRST_CARDS or not first_card_is_out(draft.accounted))
    draft.update(spots=replace(state.spots, round=state.number, watches={}))
    if in_time and state.spots.news:
        _stand(draft, {spot: Watch(news, news.seen) for spot, news in state.spots.news.items()})


def _take_late_readings(draft: Draft) -> None:
    """A hand was over a spot at the first card. What it leaves is the stake, unless that changed with cards showing."""
    deal, watches = draft.follower.deal, dict(draft.state.spots.watches)
    dealt = deal.slots[: len(deal.cards)] if len(deal.cards) > _FIRST_CARDS else []
    for spot, watch in draft.state.spots.watches.items():
        if watch.stood.clear or watch.done or not (news := draft.state.spots.news[spot]).clear:
            continue
        was, now = watch.stood.seen.value, news.seen.value
        in_time = box_of(wager_at(spot)[0]) not in dealt and len(deal.cards) <= len(deal.boxes)
        if in_time or news.seen == watch.stood.seen:
            watches[spot] = Watch(news, news.seen)
        else:
            if None not in (was, now) and was != now and not is_decided(draft.follower.felt.round, *wager_at(spot)):
                changed(draft, watch, was or ZERO)
            watches[spot] = Watch(watch.stood._replace(seen=_unread(watch.stood.seen), clear=True), news.seen)
    if watches != draft.state.spots.watches:
        _stand(draft, watches)


def _unread(seen: SpotSeen) -> SpotSeen:
    return SpotSeen(seen.spot, tuple(SeenStack(stack.at) for stack in seen.stacks))


def _stand(draft: Draft, watches: dict[str, Watch]) -> None:
    guard.account(draft)
    before, found = draft.follower, (watch.stood for _, watch in sorted(watches.items()))
    stood = [news.seen if news.clear else _unread(news.seen) for news in found]
    stood = [seen for seen in stood if seen.stacks or seen.spot[1:] == "a"]
    if stood != list(before.deal.stood.values()):
        draft.write(e.StakesSeen(tuple(stood), tuple(map(str, _wagers(draft, stood)))))
        draft.mind_keys(before)
    draft.update(spots=replace(draft.state.spots, watches=watches))
    draft.accounted = draft.state  # these are the stakes as they were laid, and no change to them


def _wagers(draft: Draft, stood: Iterable[SpotSeen]) -> list[Move]:
    """A stake that is unsure or cannot be taken is left to the dealer, whose key asks for the floor if it must."""
    rules, wagers = draft.state.rules, list[Move]()
    if rules.conflict:
        return []
    for seen in stood:
        (who, bet), amount = wager_at(seen.spot), seen.value
        seated = who[-1] == "a" if bet == MAIN else any(each.who == who for each in wagers)
        behind = bet == MAIN and any(box_of(each.who) == box_of(who) for each in wagers)
        has_room = box_of(who) <= rules.boxes and who[-1] in "abc"[: rules.bettors_per_box] + FOR_DEALER
        if not (seen.stacks and has_room and (seated or behind) and (bet == MAIN or bet in rules.offered)):
            continue
        wager = Move("bet", who, amount=amount) if bet == MAIN else Move("side", who, bet, amount)
        if amount and amount % rules.smallest_chip:
            amount = None
        elif amount and (outside := why_outside_limits(rules, wagers, wager)):
            if keeps_old_minimum(rules, wagers, wager, draft.state.minimums()):
                wager = wager._replace(ruled=True)
            else:
                amount = None
                if outside not in (alert.text for number, alert in draft.state.alerts if number == draft.state.number):
                    draft.alert("outside_limits", outside)
        if amount or bet == MAIN:
            wagers.append(wager._replace(amount=amount))
    return wagers


def lines_of(round: Round | None, who: str, bet: str) -> list[Line]:
    known = result_of(round, round.bettors[who]).lines if round and who in round.bettors else []
    return [line for line in known if line.bet == bet]


def is_decided(round: Round | None, who: str, bet: str) -> bool:
    wagers = sum(who in hand.bettors for hand in round.hands) if round and bet == MAIN else 1
    return len(lines_of(round, who, bet)) >= max(1, wagers)


def _mind_raises(draft: Draft, spot: str, watch: Watch, now: SpotSeen) -> Watch:
    (who, bet), deal, round = wager_at(spot), draft.follower.deal, draft.follower.felt.round
    if (now == watch.last and bet != INSURANCE) or is_decided(round, who, bet):
        return watch
    raises, before = watch.raises, draft.follower
    if bet == INSURANCE:
        if _may_be_insurance(before):
            raises = tuple(stack.value for stack in now.stacks if stack not in watch.stood.seen.stacks)
    elif bet == MAIN and watch.stood.seen.stacks and deal.slots[: len(deal.cards)].count(box_of(who)) == 2:
        # A card that came while a hand was over the spot may have come after whatever that hand did.
        spent = _spent(round, who) if watch.clear_at == len(before.cards) else 0
        raises = _beside(watch, now, spent, some_taken=bool(lines_of(round, who, bet)))
    if raises != watch.raises:
        draft.write(e.RaisesSeen(spot, raises))
        draft.mind_keys(before)
        if (
            bet == MAIN
            and len(raises) > len(watch.raises)
            and watch.clear_at == len(before.cards)
            and _has_hit(before, who)
        ):
            watch = replace(watch, late_from=watch.last.value)
    return replace(watch, last=now, raises=raises)


def _may_be_insurance(follower: Follower) -> bool:
    round = follower.felt.round
    if not (round and round.dealt):  # the deal is out, and the up card may be an ace under an arm
        return bool(follower.overdue) and len(follower.cards) >= len(follower.deal.slots)
    # PEEK may be keyed before the chips have been read. Nobody insures late once it has found no blackjack.
    just_peeked = round.bank_blackjack is False and follower.cards[-1] is follower.deal.hole
    return VALUE[round.bank.cards[0]] == 1 and (round.bank_blackjack is None or just_peeked)


def _has_hit(follower: Follower, who: str) -> bool:
    """Whether the last card was a hit of this bettor's, after which it is too late to double."""
    round, last = follower.felt.round, follower.cards[-1].seq
    hands = round.hands_of(box_of(who)) if round and not round.rules.double_any_cards else []
    return any(isinstance(face, Face) and face.seq == last for hand in hands for face in hand.cards[2:])


def _spent(round: Round | None, who: str) -> int:
    return len(raised(round, who)[0]) if round and who in round.bettors else 0


def _beside(watch: Watch, now: SpotSeen, spent: int, *, some_taken: bool) -> tuple[Decimal | None, ...]:
    """The raises on a spot. Those that are spent stay as they were, so that any change to them is told."""
    if some_taken:  # a split hand's stake has gone, or is about to, so only a new stack tells of anything
        kept, old = watch.raises, [stack.value for stack in watch.last.stacks or now.stacks]
    else:
        kept = tuple(takewhile(bool, watch.raises[:spent]))
        first, *others = (stack.value for stack in watch.stood.seen.stacks)
        old = [first and first + watch.surplus, *others, *kept]
    more = len(now.stacks) - len(old)
    new = tuple((Counter(stack.value for stack in now.stacks) - Counter(old)).elements())
    found = kept + (new if len(new) == more else (None,) * more)
    return found + watch.raises[len(found) : spent]


def _mind_stake(draft: Draft, spot: str, watch: Watch) -> Watch:
    """Chips on top of a stake are told at once. Those that go may be the dealer's doing, unless play goes on."""
    (who, bet), follower, stood, now = wager_at(spot), draft.follower, watch.stood.seen, watch.last
    if watch.late_from and _spent(follower.felt.round, who) >= len(watch.raises) > 0 and now.value:
        return replace(changed(draft, watch, watch.late_from), surplus=watch.surplus, late_from=None)
    if bet == INSURANCE or None in (stood.value, now.value, *watch.raises):
        return watch
    laid = sum(filter(None, [stood.value, *watch.raises]), watch.surplus)
    if (change := (now.value or ZERO) - laid) == 0:
        return replace(watch, short_at=0)
    if not stood.stacks and follower.deal.wager_on(spot):
        return watch  # a plaque
    lines = lines_of(follower.felt.round, *((who, bet) if stood.stacks else (f"{box_of(who)}a", MAIN)))
    if change > 0:
        on_top = len(now.stacks) <= max(1, len(stood.stacks) + len(watch.raises))
        return changed(draft, watch, laid) if not lines and (on_top or not follower.deal.finished) else watch
    short_at = watch.short_at or len(follower.cards)
    # With a shoe alone a hand may have bust on a card that was presumed to be another's.
    in_doubt = follower.unplaced or (follower.felt.presumed and not now.stacks and follower.deal.finished)
    if len(follower.cards) > short_at and not (in_doubt or any(line.moment < END for line in lines)):
        return changed(draft, watch, laid)
    return replace(watch, short_at=short_at)


def changed(draft: Draft, watch: Watch, was: Decimal) -> Watch:
    """Tells the floor. The stake stays what it was at the first card."""
    spots, spot = draft.state.spots, watch.last.spot
    now = spots.news[spot].seen.value or ZERO
    if now - was != -watch.surplus:  # else it has been put back as it was
        text = say("The chips of {spot} went from {was} to {now} after the first card", spot=spot, was=was, now=now)
        draft.alert("changed", text, spots.round)
        pictures = {"before": watch.stood.picture, "changed": spots.news[spot].picture}
        snapshots = (Snapshot(spots.round, draft.state.seq, when, jpeg) for when, jpeg in pictures.items())
        draft.update(spots=replace(spots, snapshots=spots.showing(*snapshots)))
    return replace(watch, surplus=watch.surplus + now - was, short_at=0)
