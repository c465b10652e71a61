"""Which card in the picture is which of those that are known: one assignment, at the least cost."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from hardware.camera.observation import Footprint, Ground, Observation, Spot, share
from hardware.camera.tracking.laying import FITS, home
from hardware.camera.tracking.tracks import Track, Tracks, lying
from hardware.sightings import BANK_ZONE, UNREAD

SAME_PLACE = 0.7  # the share of a card that another must lie on, to be in its very place
SHOWING = 0.12  # the share of a card that shows at least, under the others of its hand
NUDGE = 0.42  # card widths: an equal card is laid farther off than this
_REACH = 2.5  # card widths that a card is moved out of its zone at most, as in a split
# What it costs to explain a spot each way. Distance is added, in card widths.
_REREAD, _MOVED, _NEW_IF_UNSURE, _NEW = 1, 2, 8, 12


class Showing(NamedTuple):
    """What shows where a known card was, each as a share of that card."""

    hand: float
    paper: float  # a face or a back that is no part of a card read in this picture


def place_of(track: Track, seen: Observation) -> Showing:
    points = track.at.samples
    ground = seen.under(points)
    paper = ground == (Ground.BACK if track.face_down else Ground.FACE)
    for spot in seen.spots:
        if track.at.distance(spot.at) < 2:
            paper &= ~spot.at.holds(points, 0.05)
    return Showing(share(ground == Ground.HAND), share(paper))


def has_left(track: Track, seen: Observation) -> bool:
    """Its place is seen without it: there is bare felt, or another card lies in its stead."""
    if share(seen.under(track.at.samples) == Ground.BARE) > track.slack + 0.22:
        return True
    others = [spot for spot in seen.spots if spot.sure and track.sure and spot.code != track.code]
    most = SAME_PLACE / 2 if track.zone == BANK_ZONE else SAME_PLACE  # the bank's cards lie side by side
    return any(track.at.overlap(spot.at) > most for spot in others)


def may_be_there(track: Track, seen: Observation) -> bool:
    """It is not read, but a hand is over its place, or paper shows there that is no other card's."""
    place = place_of(track, seen)
    return track.gone is None and not has_left(track, seen) and (place.paper > SHOWING or place.hand > 0.3)


def match(tracks: Tracks, known: Sequence[Track], spots: Sequence[Spot], seen: Observation) -> dict[Track, Spot]:
    if not (known and spots):
        return {}
    in_place = {track for track in known if any(_stayed(track, spot) for spot in spots)}
    costs = [[_cost(tracks, track, spot, seen, track in in_place) for track in known] for spot in spots]
    new = np.where(np.eye(len(spots)), [_NEW if spot.sure else _NEW_IF_UNSURE for spot in spots], inf)
    rows, columns = linear_sum_assignment(np.hstack([costs, new]))
    return {known[column]: spots[row] for row, column in zip(rows, columns, strict=True) if column < len(known)}


def _stayed(track: Track, spot: Spot) -> bool:
    return track.code == spot.code and track.at.distance(spot.at) < NUDGE and track.at.turn(spot.at) < 45


def _cost(tracks: Tracks, track: Track, spot: Spot, seen: Observation, in_place: bool) -> float:
    distance = min(track.at.distance(spot.at), 2 * _REACH)
    if distance > _REACH and spot.code not in (track.code, UNREAD):
        return inf
    if _stayed(track, spot) and track.face_down == spot.face_down:
        return distance + (not spot.sure)
    if track.face_down or spot.face_down:
        return _MOVED + distance if _is_turned(tracks, track, spot, seen) else inf
    if track.code == spot.code or (spot.code == UNREAD and track.gone is not None):
        return _MOVED + distance if not in_place and _has_moved(tracks, track, spot, seen) else inf
    if track.gone is None and not (track.sure and spot.sure) and track.at.overlap(spot.at) > 0.9 * SAME_PLACE:
        return _REREAD + distance + _NEW_IF_UNSURE / 2 * track.sure
    return inf


def _is_turned(tracks: Tracks, track: Track, spot: Spot, seen: Observation) -> bool:
    """A face-down card is found again, either side up, on the pile where it lay."""
    if not track.face_down or share(seen.under(track.at.samples) == Ground.BACK) > 0.3:
        return False
    found = home(tracks, spot.at, ignoring=track)
    return found is not None and any(other.id == track.on for other in found.pile)


def _has_moved(tracks: Tracks, track: Track, spot: Spot, seen: Observation) -> bool:
    """Rather than that a second such card was dealt."""
    slid = track.zone == BANK_ZONE and track.at.overlap(spot.at) > 0.2  # a second one would lie beside it
    if not slid and may_be_there(track, seen):
        return False
    pile = tracks.pile_of(track)
    if track.zone != BANK_ZONE and len(pile) > 2 and all(each.gone or has_left(each, seen) for each in pile):
        # A bust hand is gone for good. If it was only pushed aside, more of it is found again than one card.
        others = [other for other in lying(tracks.of(track.zone)) if other not in pile]  # of a split
        unclaimed = [each for each in seen.spots if not any(_stayed(other, each) for other in others)]
        near = {each.code for each in unclaimed if each.at.distance(spot.at) < _REACH}
        if len(near & {other.code for other in pile}) < 2:
            return False
    return may_go(tracks, track, spot.at)


def may_go(tracks: Tracks, track: Track, to: Footprint) -> bool:
    """Whether the card would still be its zone's. Once the bank has a card, a split may spread into an empty zone."""
    distance = track.at.distance(to)
    found = home(tracks, to, ignoring=track)
    if found and found.zone == track.zone:
        return True
    if distance > _REACH or found is None:
        return distance <= _REACH
    if track.zone == BANK_ZONE:
        return found.miss >= FITS and distance < 1.5 and track.let_go
    return bool(tracks.of(BANK_ZONE)) and (found.miss >= FITS or not found.pile) and found.zone != BANK_ZONE


def update(card: Track, spot: Spot, seen: Observation) -> None:
    moved = card.at.distance(spot.at) > 0.15
    if spot.code != UNREAD and not card.sure:
        if card.zone == BANK_ZONE and spot.code != card.code and card.at.distance(spot.at) > 0.15:
            card.laid = seen.time  # it may be the hole card, turned where an unread up card lay
        card.code, card.sure = spot.code, spot.sure
    if spot.sure or not card.sure or card.gone is not None or card.at.distance(spot.at) > NUDGE:
        card.at, card.inherited = spot.at, card.inherited and not moved
        card.slack = share(seen.under(spot.at.samples) == Ground.BARE)
    card.gone, card.seen, card.face_down = None, seen.time, spot.face_down


def is_carried(tracks: Tracks, spot: Spot, seen: Observation) -> bool:
    """A card that has been picked up, on its way to the discards."""
    return any(card.gone is not None and card.code == spot.code for card in tracks.cards) and seen.is_held(spot.at)


def unprinted(tracks: Tracks, spots: Sequence[Spot]) -> list[Spot]:
    return [spot for spot in spots if not any(spot.at.overlap(each) > SAME_PLACE for each in tracks.printed)]
