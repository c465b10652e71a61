"""Putting a round right. A correction is one more entry; the weightier ones need the floor."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from typing import Any

from kiosk.game.cards import UNSEEN
from kiosk.game.hand import BANK
from kiosk.game.phrase import Illegal, say
from kiosk.table.draft import Draft
from kiosk.table.follower import Follower
from kiosk.table.state import State, load
from kiosk.table.timeline import BURN, KEYED, NEXT_ROUND, Card, Event, Place


@contextmanager
def correcting(draft: Draft, *, approved: bool = False) -> Iterator[None]:
    """Guard against what following the round afresh may bring."""
    before = draft.follower
    yield
    after, hole = draft.follower, before.felt.hidden_hole
    secret = hole and hole.witness != KEYED and hole.face != UNSEEN
    if hole and secret and not approved and (after.deal.hole is None or after.deal.hole.seq != hole.seq):
        draft.need_floor("correction", say("Change a deal whose hole card is down"))
    draft.mind_keys(before)


def undo(draft: Draft) -> None:
    strike, unplace, looked = draft.follower.undo
    if not (strike or unplace):
        raise Illegal("there is nothing to undo in this round")
    if looked:
        draft.need_floor("correction", say("Undo a peek, or a card that was turned"))
    with correcting(draft, approved=looked):
        draft.write("undo", {"strike": list(strike), "of": unplace or 0})


def key_card(draft: Draft, face: str, before: int | None) -> None:
    """A card that no device read: the next one, or one that the shoe missed."""
    follower, hole = draft.follower, draft.follower.felt.hidden_hole
    if before:
        _find(draft, before)
    elif hole and hole.face == UNSEEN and (follower.felt.complete or follower.next_place() == Place(BANK)):
        replace_card(draft, hole.seq, face)
        return
    else:
        filled = {event.data.get("before") for event in draft.state.events if event.seq in _seqs(follower.cards)}
        before = next((g.seq for g in follower.gaps if g.data["cause"] == "fault" and g.seq not in filled), None)
    with correcting(draft):
        draft.card(face, KEYED, **({"before": before} if before else {}))
    if face == UNSEEN and draft.follower.waiting and draft.follower.waiting[0].seq == draft.state.seq:
        raise Illegal("this card is dealt face up, so it cannot be ??")


def replace_card(draft: Draft, seq: int, face: str) -> None:
    card, felt = _find(draft, seq), draft.follower.felt
    if face == UNSEEN or card in felt.burned or (card.face != UNSEEN and seq not in felt.shown):
        raise Illegal("only a card that lies face up can be replaced, and only by another")
    if card.from_device and card.face != UNSEEN and not card.unsure:
        draft.need_floor("correction", say("Replace {old}, as it was read, by {new}", old=card.face, new=face))
    if card is felt.deal.hole and felt.face_down:
        raise Illegal("compare the deal with the felt and press CONFIRM first")
    with correcting(draft):
        draft.write("replace", {"of": seq, "card": face})
    if card is felt.hidden_hole and seq not in draft.follower.felt.shown:
        draft.play("key", {"key": "BANK"})  # whoever can name the hole card has turned it


def move_card(draft: Draft, seq: int, place: Place) -> None:
    card = _find(draft, seq)
    if place.box < BANK:
        data: dict[str, Any] = {"of": seq, "to": str(place)}
    elif card in draft.follower.deal.cards:
        data = _move_in_deal(draft, card, place)
    else:
        data = _move_in_play(draft, card, place)
    with correcting(draft):
        draft.write("place", data)


def place_in_its_turn(draft: Draft, place: Place) -> bool:
    """Under a camera, play goes on past a card that waits. It is put back where it came, if that upsets no other."""
    state, card = draft.state, next(iter(draft.follower.unplaced), None)
    if card is None or not (card.awaited or card.seen) or place.box == NEXT_ROUND:
        return False
    if place.box != BURN and _may_be_a_burn_card(draft.follower, card, place.box):
        return False
    data = {"of": card.seq, "to": str(place)}
    if not _seqs(_follow_with(state, data).waiting) <= _seqs(draft.follower.waiting[1:]):
        return False
    with correcting(draft):
        draft.write("place", data)
    return True


def _may_be_a_burn_card(follower: Follower, card: Card, box: int) -> bool:
    """One drawn before the deal is shown only as the round's first card, for a box that the camera has missed."""
    dealt = list(zip(follower.deal.cards, follower.deal.slots, strict=False))
    if card.seen or any(each.seq < card.seq for each, _ in dealt):
        return False
    up_card = min((each.seq for each, slot in dealt if slot == BANK), default=inf)
    return not dealt or box == BANK or any(each.seq < up_card and slot <= box for each, slot in dealt)


def _follow_with(state: State, move: dict[str, Any]) -> Follower:
    return replace(state, events=(*state.events, Event(state.seq + 1, "place", move))).follower


def _move_in_deal(draft: Draft, card: Card, place: Place) -> dict[str, Any]:
    """The card takes that place's turn in the same pass, and those between shift along."""
    deal, steps = draft.follower.deal, draft.follower.steps
    if place.box not in deal.slots:
        raise Illegal("box {box} is not in this round", box=place.box)
    second_pass = place.box != BANK and deal.cards.index(card) > len(deal.boxes)
    slot = deal.slots.index(place.box, len(deal.boxes) if second_pass else 0)
    others = [other for other in deal.cards if other is not card]
    if slot > len(others):
        raise Illegal("that card cannot go there")
    following = [step for step in steps[steps.index(deal.cards[-1]) + 1 :] if step is not card]
    return {"of": card.seq, "before": next((step.seq for step in [*others[slot:], *following]), None)}


def _move_in_play(draft: Draft, card: Card, place: Place) -> dict[str, Any]:
    """Give the card to the hand where it stands in the order if that can be, and else at the nearest point."""
    state, follower = draft.state, draft.follower
    steps, lying = follower.steps, follower.felt.places()
    at, dealt = steps.index(card), _seqs(follower.deal.cards)
    for to in sorted(range(len(steps) + 1), key=lambda to: abs(to - at)):
        data: dict[str, Any] = {"of": card.seq, "to": str(place)}
        passed = [step.seq for step in steps[min(at, to) : max(at, to)] if step.seq in lying and step is not card]
        if dealt.intersection(passed):
            continue
        if to != at:
            data["before"] = steps[to].seq if to < len(steps) else None
            data["others"] = {str(seq): str(Place(lying[seq].box)) for seq in passed}
        after = _follow_with(state, data).felt.places()
        landed = after.get(card.seq, Place(BURN))
        there = landed.box == place.box and place.hand in (None, landed.hand)
        if there and all(after.get(seq) == lying[seq] for seq in passed):
            return data
    raise Illegal("that card cannot go there")


def set_boxes(draft: Draft, boxes: list[int]) -> None:
    most = draft.state.rules.boxes
    if boxes and max(boxes) > most:
        raise Illegal("there is no box {box}: this table has {boxes}", box=max(boxes), boxes=most)
    with correcting(draft):
        draft.write("boxes", {"boxes": sorted(set(boxes))})


def kill_box(draft: Draft, box: int) -> None:
    """A box that should not have been dealt leaves the round, and its cards are burned."""
    follower = draft.follower
    cards = [seq for seq, place in follower.felt.places().items() if place.box == box]
    if not cards:
        raise Illegal("box {box} is not in this round", box=box)
    draft.need_floor("correction", say("The hand on box {box} is dead", box=box))
    with correcting(draft, approved=True):
        for seq in cards:
            draft.write("place", {"of": seq, "to": str(Place(BURN))})
        draft.write("boxes", {"boxes": [other for other in follower.deal.boxes if other != box]})


def void(draft: Draft) -> None:
    follower = draft.follower
    if not (follower.open or follower.begun):
        raise Illegal("no round is open; the floor can reopen the last one")
    draft.need_floor("void", say("Void round {number}", number=draft.state.number))
    if follower.open:
        draft.play("key", {"key": "VOID"})
    else:
        draft.give_up()


def reopen(draft: Draft) -> None:
    """Bring the last round back to be corrected. PAY then writes its next revision."""
    state = draft.state
    if state.last is None or state.reopened or draft.follower.cards or draft.follower.open:
        raise Illegal("only the last round can be reopened, and only before the next card")
    past = load(draft.journal, state.table, state.rules, reopen=state.last.number)
    draft.state = replace(past, **state.of_devices())
    draft.need_floor("correction", say("Reopen round {number}", number=past.number))
    draft.write("reopen", {})
    endings = [event.seq for event in past.events if event.data in ({"key": "PAY"}, {"key": "VOID"}, {"move": "void"})]
    if endings:
        draft.write("undo", {"strike": endings})


def _find(draft: Draft, seq: int) -> Card:
    for card in draft.follower.cards:
        if card.seq == seq:
            return card
    raise Illegal("there is no such card in this round")


def _seqs(cards: list[Card]) -> set[int]:
    return {card.seq for card in cards}
