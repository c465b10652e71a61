"""Which of the spots that are no known card are new cards, and which must wait for more evidence."""

from collections.abc import Sequence
from math import inf

import numpy as np

from hardware.camera.observation import Footprint, Ground, Observation, Spot, share
from hardware.camera.tracking.cover import covered_zones
from hardware.camera.tracking.laying import FITS, from_the_players, home, lay, next_place
from hardware.camera.tracking.matching import (
    SHOWING,
    is_carried,
    match,
    may_go,
    place_of,
    unprinted,
    update,
)
from hardware.camera.tracking.tracks import Track, Tracks, lying
from hardware.camera.tracking.unread import unread
from hardware.sightings import BANK_ZONE, UNREAD

_PATIENCE = 0.45  # seconds that a card must lie untouched to count without a sure reading


def add(tracks: Tracks, seen: Observation, new: list[Spot]) -> None:
    new = unprinted(tracks, new)
    carried = [spot for spot in new if is_carried(tracks, spot, seen)]
    doubtful = [spot for spot in new if spot not in carried and _may_have_moved(tracks, spot, seen)]
    rest = [spot for spot in new if spot not in carried + doubtful]
    sure = [spot for spot in rest if spot.sure and not _is_counted(tracks, spot, seen)]
    faint = _faint(tracks, seen, [spot for spot in rest if not spot.sure], sure + carried + doubtful)
    waiting = {spot: _since(tracks, spot, seen) for spot in faint if not seen.is_held(spot.at)}
    tracks.waiting = [(since, spot.at) for spot, since in waiting.items()]
    ripe = [spot for spot, since in waiting.items() if seen.time - since >= _PATIENCE]
    found_again = match(tracks, [card for card in tracks.cards if _is_missed(tracks, card)], ripe, seen)
    for card, spot in found_again.items():
        update(card, spot, seen)
    for spot in sorted(sure + ripe, key=lambda spot: from_the_players(tracks, spot.at)):
        if spot not in found_again.values():
            _lay(tracks, spot, waiting.get(spot, seen.time), seen)
    paper = [spot.at for spot in faint if spot not in ripe and not spot.face_down]
    covered = covered_zones(tracks, seen, [spot.at for spot in doubtful], paper)
    tracks.unread_in_row = any((found := home(tracks, card)) and found.zone == BANK_ZONE for card in paper)
    tracks.covered = {zone: tracks.covered.get(zone, seen.time) for zone in covered}


def _faint(tracks: Tracks, seen: Observation, unsure: list[Spot], others: list[Spot]) -> list[Spot]:
    """Unsure readings, unread faces and backs. Each must take up some of the table that no known card does."""
    known, faint = [card.at for card in lying(tracks.cards)] + [spot.at for spot in others] + tracks.printed, []
    for spot in unsure:
        if _fresh_paper(spot.at, known, seen) > 0.2:
            faint.append(spot)
            known.append(spot.at)
    rulers = [spot.at for spot in seen.spots if spot.sure] + [card.at for card in tracks.cards if card.sure]
    backs = [card.at for card in lying(tracks.cards) if card.face_down]
    return faint + unread(seen, known, rulers, Ground.FACE) + unread(seen, backs, rulers, Ground.BACK)


def _is_missed(tracks: Tracks, card: Track) -> bool:
    """It has left the bank, or a pile that is still there, so it is likelier to have been pushed than taken."""
    return card.gone is not None and (card.zone == BANK_ZONE or bool(lying(tracks.pile_of(card))))


def _since(tracks: Tracks, spot: Spot, seen: Observation) -> float:
    return min((since for since, at in tracks.waiting if at.distance(spot.at) < 0.2), default=seen.time)


def _may_have_moved(tracks: Tracks, spot: Spot, seen: Observation) -> bool:
    """An equal card lay nearby, and nothing shows whether it still does. In the bank's row, only reading it would."""
    equals = [card for card in lying(tracks.cards) if card.code == spot.code and card.seen != seen.time]
    unseen = [card for card in equals if card.zone == BANK_ZONE or place_of(card, seen).paper <= SHOWING]
    return any(may_go(tracks, card, spot.at) for card in unseen)


def _is_counted(tracks: Tracks, spot: Spot, seen: Observation) -> bool:
    """The reader may take a card's two corners for two cards. A real second card takes up more of the table."""
    equals = [card.at for card in lying(tracks.cards) if card.code == spot.code and card.at.distance(spot.at) < 2]
    return bool(equals) and _fresh_paper(spot.at, equals, seen) < SHOWING


def _fresh_paper(card: Footprint, known: Sequence[Footprint], seen: Observation) -> float:
    paper = seen.under(card.samples) == Ground.FACE
    for other in known:
        if card.distance(other) < 2:
            paper &= ~other.holds(card.samples, 0.08)
    return share(paper)


def _is_the_stake(tracks: Tracks, paper: Footprint, pile: list[Track], since: float) -> bool:
    """Pale chips beside a hand's first card pass for paper, but nothing is slid under that card once it lies."""
    first = pile[0]
    behind = from_the_players(tracks, paper) < from_the_players(tracks, first.at) and tracks.cascade >= 0
    nearer = paper.distance(first.at) < paper.distance(next_place(tracks, pile))
    return behind and nearer and first.sure and first.laid < since - 0.1


def _lay(tracks: Tracks, spot: Spot, laid: float, seen: Observation) -> None:
    found, held = home(tracks, spot.at), seen.is_held(spot.at)
    if found is None:
        return
    bank = tracks.of(BANK_ZONE)
    on_a_hand = found.zone != BANK_ZONE and any(spot.at.touches(card.at) for card in found.pile)
    if not on_a_hand and (
        spot.face_down  # the hole card is taken as dealt, whether its back shows or not
        or (held and found.pile and found.miss > FITS)  # in the dealer's hand, and nowhere that a card is laid
        or (found.zone != BANK_ZONE and not spot.sure and lying(bank) != bank)  # the bank's, being swept past
    ):
        return
    if spot.code == UNREAD and found.zone == BANK_ZONE and bank and found.miss >= FITS and seen.cuts_off(spot.at):
        return  # out of line with the row: the dealer's pale hand, which passes for paper when its arm does not show
    if spot.code == UNREAD and on_a_hand and _is_the_stake(tracks, spot.at, found.pile, laid):
        return
    card = Track(tracks.next_id, found.zone, spot.code, spot.sure, spot.at, laid, seen=seen.time, let_go=not held)
    card.face_down = card.was_face_down = spot.face_down
    card.slack = share(seen.under(spot.at.samples) == Ground.BARE)
    if tracks.bare_at is not None:  # an outline is never exact, so a quarter of it must have been bare
        lately = tracks.bare_at[seen.cells(spot.at.samples)][seen.under(spot.at.samples) != Ground.BARE]
        card.after = float(np.sort(lately)[-len(lately) // 4]) if len(lately) else -inf
    card.inherited = seen.inherited or (card.after == -inf and any(other.inherited for other in tracks.cards))
    if card.code == UNREAD and card.zone != BANK_ZONE and any(drawn.laid <= card.after for drawn in bank[1:]):
        return  # it came after the bank had played, so it is a payment in pale chips

    def on_top(one: Track, other: Track) -> float:
        first, second = (next((i for i, s in enumerate(seen.spots) if s.at == each.at), -1) for each in (one, other))
        return seen.on_top.get((first, second), -seen.on_top.get((second, first), 0))

    tracks.next_id += 1
    lay(tracks, card, found.pile, on_top)
