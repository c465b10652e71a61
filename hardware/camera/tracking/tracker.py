"""Keeps each card's identity from when it is laid until the table is cleared, under hands and other cards.

Only evidence changes a track. A card is gone when its place is seen without it, never because it is not read, and a
round is over when its cards are gone.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from math import inf

import numpy as np

from hardware.camera.observation import Ground, Observation, Spot, share
from hardware.camera.tracking.arriving import add
from hardware.camera.tracking.ending import is_dealt_afresh, is_over, last_gone, remaining
from hardware.camera.tracking.laying import ASKEW
from hardware.camera.tracking.matching import SAME_PLACE, has_left, match, place_of, unprinted, update
from hardware.camera.tracking.telling import HIDDEN, report
from hardware.camera.tracking.tracks import Layout, Track, Tracks, lying
from hardware.sightings import BANK_ZONE, UNREAD, Look, Outline, Zone

SETTLED = 3.0  # seconds after a change by which every wait here is over, so that a still table need not be observed
_PAYING = 1.9  # seconds after the bank's second card by which the boxes' have all been read


def start(zones: Mapping[int, Outline], first_id: int = 1, remembered: Iterable[Zone] = ()) -> Tracks:
    """`remembered` is what an earlier run last said of a round that may still be on the felt."""
    tracks = Tracks(Layout(zones), first_id, first_id, finding_out=True)
    remembered = [zone for zone in remembered if zone.zone in zones]
    if all(card.at for zone in remembered for card in zone.cards):
        tracks.cards = [Track.recalled(zone.zone, card) for zone in remembered for card in zone.cards]
        tracks.covered = {zone.zone: zone.hidden for zone in remembered if zone.hidden is not None}
    return tracks


def track(before: Tracks, seen: Observation) -> tuple[Tracks, list[Look]]:
    """What is known after one more observation, and what there is to tell of it. `before` is left as it was."""
    tracks, looks = before.copy(), []
    if before.last is None:  # remembered times are from another clock, and must all be past
        latest = max((card.gone or card.laid for card in tracks.cards), default=-inf)
        tracks.epoch = max(0, latest + SETTLED - seen.time)
    seen = dataclasses.replace(seen, time=round(seen.time + tracks.epoch, 2))
    if tracks.printed:
        seen = dataclasses.replace(seen, spots=unprinted(tracks, seen.spots), on_top={})
    found = match(tracks, tracks.cards, seen.spots, seen)
    afresh = is_dealt_afresh(tracks, found, seen)
    new = _follow(tracks, found, seen) if not afresh else []
    for card in lying(tracks.cards) if afresh else ():
        card.gone = None if card.inherited and card in found else seen.time
    # A film may jump, as from one still to the next. What leaves in a jump was not seen to the end.
    jumped = seen.time - before.stirred > HIDDEN
    if afresh or is_over(tracks, seen, new):
        looks.append(_clear(tracks, seen, jumped))
        new = list(seen.spots)
    add(tracks, seen, new)
    if look := report(tracks, seen, jumped):
        looks.append(look)
    _remember(tracks, seen)
    return tracks, looks


def _remember(tracks: Tracks, seen: Observation) -> None:
    last, tracks.last = tracks.last, seen
    if last is None or np.count_nonzero(last.ground != seen.ground) > seen.ground.size / 1000:
        tracks.stirred = seen.time
    bare = (seen.ground == Ground.BARE.value).view(np.uint8)
    for card in tracks.of(BANK_ZONE):  # these lie side by side, so no later card is under one of them
        if card.seen == seen.time:
            card.at.paint(bare, seen.cell, 1)
    tracks.bare_at = np.where(bare, seen.time, -inf if tracks.bare_at is None else tracks.bare_at)
    tracks.clear_since = inf if remaining(tracks) else min(tracks.clear_since, seen.time)
    tracks.printed = [card for card in tracks.printed if share(seen.under(card.samples) == Ground.BARE) < 0.5]
    tracks.finding_out &= not tracks.cards


def _clear(tracks: Tracks, seen: Observation, jumped: bool) -> Look:
    swept = last_gone(tracks)
    # The next round's up card may have been seen before any of its boxes, and taken for this round's.
    tracks.cards = [card for card in tracks.cards if not (card.seen == seen.time and card.laid >= swept)]
    for card in [card for card in lying(tracks.cards) if card.inherited]:
        tracks.printed.append(card.at)
        tracks.forget(card)
    look = report(tracks, seen, jumped) or Look(tracks.spread, [])
    tracks.cards, tracks.told, tracks.covered, tracks.finding_out = [], {}, {}, False
    tracks.spread = tracks.next_id = tracks.next_id + 1  # a new number, even if no card had one
    tracks.clear_since = inf
    return look._replace(cleared=True, dealt=tuple(spot.code for spot in seen.spots if spot.sure))


# Cards that stay, move or leave


def _follow(tracks: Tracks, found: dict[Track, Spot], seen: Observation) -> list[Spot]:
    """Brings the known cards up to date, and returns the spots that are none of them."""
    for card in tracks.cards:
        if card in found:
            update(card, found[card], seen)
        elif card.gone is None and has_left(card, seen):
            card.gone = seen.time
    for card in [card for card in tracks.cards if card.gone == seen.time]:
        _join_if_moved(tracks, card)
    new = [spot for spot in seen.spots if spot not in found.values()]
    if not is_over(tracks, seen, new):
        new = [spot for spot in new if not _is_misread(tracks, spot, seen)]
    # Once the bank has played, a double is straightened or a hand spread out only to be paid.
    paying = any(card.sure and seen.time - card.laid > _PAYING for card in tracks.of(BANK_ZONE)[1:])
    for card in filter(tracks.cards.__contains__, found):
        if card.zone == BANK_ZONE or (below := tracks.under(card)) is None or below not in found:
            continue
        if not paying:
            card.apart = not card.at.touches(below.at)
            card.touched |= not card.apart
        if not (seen.is_held(card.at) or (paying and card.turned != ASKEW)):
            card.turned = _steady(card.turned, below.at.turn(card.at))
    for card in lying(tracks.cards):
        card.let_go = card.let_go or not seen.is_held(card.at)
    tracks.cards = [card for card in tracks.cards if not _was_passing(tracks, card, seen)]
    return new


def _join_if_moved(tracks: Tracks, card: Track) -> None:
    """Its like was taken for a second card while its own place seemed taken. That place is free, so there is one."""
    pile = [other for other in tracks.pile_of(card) if other.code != card.code or other is card]
    if len(pile) > 2 and not lying(pile):
        return  # a bust hand
    for twin in lying(tracks.of(card.zone)):
        just_before = card.gone is not None and card.gone - twin.laid < HIDDEN and card.seen - twin.laid < 0.2
        if twin.code == card.code != UNREAD and just_before and twin.laid > card.laid:
            card.at, card.gone, card.seen = twin.at, None, twin.seen
            tracks.forget(twin)
            return


def _steady(told: int, degrees: float) -> int:
    """Each reading differs a little, and each change that is told becomes an entry."""
    return told if abs(degrees - told) < 10 and told != ASKEW else round(degrees)


def _is_misread(tracks: Tracks, spot: Spot, seen: Observation) -> bool:
    """Another sure face in a known card's very place puts that card in doubt.

    The hole card does land where the up card lay, but not without a hand that hides both for a moment.
    """
    for card in tracks.cards:
        unbroken = tracks.last and card.seen == tracks.last.time and card.at.distance(spot.at) < 0.1
        replaced = card.gone == seen.time or card.disputed
        if not (spot.sure and replaced and card.at.overlap(spot.at) > SAME_PLACE):
            continue
        swept = any(other.gone is not None and other is not card for other in tracks.pile_of(card))
        if unbroken or (card.zone != BANK_ZONE and not swept):
            card.code, card.at, card.gone, card.seen, card.disputed = spot.code, spot.at, None, seen.time, True
            return True
    return False


def _was_passing(tracks: Tracks, card: Track, seen: Observation) -> bool:
    """It left by itself, and was only held there, or was never read and may have been anything."""
    # A resting sleeve may pass for two unread cards, one beside the other.
    above = [other for other in tracks.cards if other.on == card.id and (other.code, other.gone) != (UNREAD, seen.time)]
    if card.gone != seen.time or card.was_face_down or above:
        return False
    if (below := tracks.under(card)) is None:
        return card.code == UNREAD or not (card.let_go or card.zone == BANK_ZONE)
    if card.zone != BANK_ZONE and any(card.laid <= drawn.laid for drawn in tracks.of(BANK_ZONE)[1:]):
        return False  # it lay there while the bank played, and is only the first to be swept
    if card.code == below.code == UNREAD and below.gone == seen.time:
        return _was_passing(tracks, below, seen)
    stays = below.gone is None and place_of(below, seen).hand < 0.4
    return stays and (card.code == UNREAD or not card.let_go)
