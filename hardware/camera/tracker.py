"""Keeps each card's identity from when it is laid until the table is cleared, under hands and other cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

import cv2
import numpy as np

from hardware.camera.geometry import Image
from hardware.camera.reader import Reader
from hardware.camera.scene import Felt, Scene, Shape, centre_of, differs, grown, opened, overlap, points, share
from hardware.camera.spotter import Spot, Spotter, turn
from hardware.sightings import BANK_ZONE, UNREAD, Look, Outline, Sighting, Zone

_TOUCHING = 0.06  # the overlap from which one card lies on another
_PASSING = 0.6  # seconds: a card that leaves alone sooner than this was only held there
_PATIENCE = 1.5  # seconds to wait for a hand to uncover the place where a card may have come from
# Seconds with no card that make a table clear. It is longer while the dealer may be turning the hole card.
_CLEAR, _CLEAR_IF_BUSY = 0.7, 2.5
_HIDDEN = 1.0  # seconds for which a zone is covered before that is worth telling


@dataclass(eq=False)
class Track:
    id: int
    zone: int
    spot: Spot
    laid: float
    start: complex  # where it was laid
    view: Image  # the whole table, small, when it came to lie there
    on: "Track | None" = None
    apart: bool = False
    turned: int = 0
    bare: float = 0  # the share of it that looked like the empty table even as it lay there
    gone: float | None = None
    disputed: bool = False  # it has been read, surely, as two different cards

    @property
    def pile(self) -> "Track":
        """The first card of those that lie on one another."""
        return self if self.on is None or self.apart else self.on.pile

    def sighting(self) -> Sighting:
        sure, on = self.spot.sure and not self.disputed, self.on.id if self.on else None
        return Sighting(self.id, self.spot.code, sure, self.laid, on, self.apart, self.turned, self.gone)


class Tracker:
    """With `joins_late`, `empty` was taken beforehand, and a table that is found clear at the start is reported."""

    def __init__(
        self, zones: Mapping[int, Outline], empty: Image, reader: Reader, first_id: int = 1, *, joins_late: bool = False
    ) -> None:
        self._zones = {zone: [complex(*point) for point in outline] for zone, outline in zones.items()}
        self.felt = Felt(empty, list(self._zones.values()))
        self._bank = self.felt.mask([self._zones[BANK_ZONE]])
        self._spotter = Spotter(empty, self.felt, reader)
        self._next_id = self._spread = first_id
        self._tracks: list[Track] = []
        self._undecided: list[tuple[float, Spot]] = []
        self._steps: dict[int, complex] = {}  # from a zone's first card to its second, as the dealer laid them
        self._covered: dict[int, float] = {}
        self._told: dict[int, Zone] = {}
        self._finding_out = joins_late  # whether cards lie on the table
        self._clear_since = inf

    def see(self, now: float, frame: Image) -> Look | None:
        scene, now = Scene(frame, self.felt), round(now, 2)
        spots = self._spotter.look(scene, [track.spot for track in self._lying()])
        if self._finding_out and self._starts_clear(now, scene, spots):
            return self._report(now, cleared=True)
        stirred = cv2.countNonZero(self._spotter.moving)
        if not (spots or stirred or self._undecided or self._covered or (self._tracks and not self._lying())):
            return None
        if stirred:
            self._find_gone(now, scene)
        if self._is_cleared(now, scene, spots):
            self._undecided = [(now, spot) for spot in spots]  # the next round's first
            return self._report(now, cleared=True)
        self._identify(now, scene, spots)
        self._find_covered(now, scene)
        return self._report(now, cleared=False)

    def _starts_clear(self, now: float, scene: Scene, spots: list[Spot]) -> bool:
        """The cards may have been swept while nobody was watching."""
        unread = spots or self._undecided or self._spotter.has_unread(scene)
        self._clear_since = inf if unread else min(self._clear_since, now)
        clear = not self._tracks and now - self._clear_since > _CLEAR
        self._finding_out = not (self._tracks or clear)
        return clear

    def _is_cleared(self, now: float, scene: Scene, spots: list[Spot]) -> bool:
        """All cards have stayed away for a moment; or the bank's have gone, and a box is being dealt afresh."""
        if self._tracks and not self._lying():
            away = now - max(track.gone or 0 for track in self._tracks)
            busy = (self._spotter.changed & scene.bright & self._bank).any()
            if away > (_CLEAR_IF_BUSY if busy else _CLEAR):
                return True
        bank = [track for track in self._tracks if track.zone == BANK_ZONE]
        if not bank or self._lying(BANK_ZONE):
            return False
        fresh = [spot for spot in spots if spot.sure and all(spot.code != track.spot.code for track in self._lying())]
        return any(self._zone_at(spot.centre) not in (None, BANK_ZONE) for spot in fresh)

    def _lying(self, zone: int | None = None) -> list[Track]:
        return [track for track in self._tracks if track.gone is None and zone in (None, track.zone)]

    def _bare(self, scene: Scene, track: Track) -> float:
        return share(scene.bare(scene.within(track.spot.shape)))

    # Cards that leave

    def _find_gone(self, now: float, scene: Scene) -> None:
        for track in self._lying():
            near = scene.around(track.spot.centre, track.spot.width)
            if self._spotter.moving[near].any() and self._bare(scene, track) > max(0.8, track.bare + 0.1):
                track.gone = now
        for track in list(self._tracks):
            alone = track.gone == now and not any(other.on is track for other in self._tracks)
            fleeting = track.spot.code == UNREAD or now - track.laid < _PASSING
            if alone and fleeting and (track.on is None or (track.on.gone is None and self._shows(scene, track.on))):
                self._tracks.remove(track)

    def _shows(self, scene: Scene, track: Track) -> bool:
        """Whether its place is in view, with cards on it."""
        pixels = scene.within(track.spot.shape)
        return share(scene.paper(pixels) | (self._spotter.changed[pixels] == 0)) > 0.6

    # Cards that come, or move

    def _identify(self, now: float, scene: Scene, spots: list[Spot]) -> None:
        waiting = [(since, spot) for since, spot in self._undecided if not any(spot.is_at(new) for new in spots)]
        for spot in sorted(spots, key=lambda spot: not spot.sure):  # two changed places may show the same card
            if not any(spot.is_at(other) for _, other in waiting):
                waiting.append((now, spot))
        self._undecided = []
        seen: set[Track] = set()
        strangers = []
        for since, spot in waiting:
            same = [t for t in self._tracks if t.spot.code == spot.code and t.spot.is_at(spot) and t not in seen]
            if same:
                seen.add(self._update(now, scene, same[-1], spot))
            else:
                strangers.append((since, spot))
        new: list[Spot] = []
        for since, spot in sorted(strangers, key=lambda stranger: not stranger[1].sure):
            others = [other for _, other in strangers if other is not spot]
            # One that has left again while undecided was not a card that moved, but a bust card.
            left = since < now and share(scene.bare(scene.within(spot.shape))) > 0.8
            track, decided = (None, True) if left else self._origin(scene, spot, others, seen)
            if not decided and now - since < _PATIENCE:
                self._undecided.append((since, spot))
            elif track:
                seen.add(self._update(now, scene, track, spot))
            elif left or (spot.sure and not self._has_twin(spot)) or self._adds_paper(scene, spot, new):
                new.append(spot)
        for track in self._lying():
            if track.on and track.on.gone is None:
                track.apart = overlap(track.spot.shape, track.on.spot.shape) < _TOUCHING
        while new:  # several at once were laid under a hand: nearest to its hand first
            spot = min(new, key=lambda spot: self._place(spot)[0])
            new.remove(spot)
            self._add(now, scene, spot)

    def _origin(self, scene: Scene, spot: Spot, others: list[Spot], seen: set[Track]) -> tuple[Track | None, bool]:
        """The known card that this is, if any, and whether the picture settles it."""
        near = [t for t in self._tracks if t not in seen and abs(t.spot.centre - spot.centre) < 5 * spot.width]
        near.sort(key=lambda track: abs(track.spot.centre - spot.centre))
        decided = True
        for track in near:
            if track.spot.code != spot.code or spot.code == UNREAD or not self._may_return(track, spot):
                continue
            taken_over = any(other.code != spot.code and other.is_at(track.spot, 0.4) for other in others)
            nudged = spot.is_at(track.spot, 0.45)  # had an equal card been laid there, both would have been read
            if track.gone is not None or taken_over or nudged or self._bare(scene, track) > track.bare + 0.12:
                return track, True
            decided &= self._shows(scene, track)  # if its old place shows, this is a second such card
        for track in near:
            unread = UNREAD in (spot.code, track.spot.code)
            if track.gone is None and (
                overlap(spot.shape, track.spot.shape) > 0.6 if unread else spot.is_at(track.spot)
            ):
                # Another sure face is a misreading, or a card in the place of one that has yet to be found again.
                return track, not (spot.sure and track.spot.sure)
        return None, decided

    def _may_return(self, track: Track, spot: Spot) -> bool:
        """A pile that was taken from a box is gone for good, but the bank's goes to the peek and comes back."""
        zone = self._zone_at(spot.centre)
        if zone not in (None, track.zone) and abs(spot.centre - track.spot.centre) > 1.5 * spot.width:
            return False
        pile = [other for other in self._tracks if other.pile is track.pile]
        # Both of a pair may be in the air at once, as they are moved apart.
        return track.zone == BANK_ZONE or len(pile) <= 2 or any(other.gone is None for other in pile)

    def _has_twin(self, spot: Spot) -> bool:
        near = [track.spot for track in self._lying() if abs(track.spot.centre - spot.centre) < 2 * spot.width]
        return any(other.code == spot.code for other in near)

    def _adds_paper(self, scene: Scene, spot: Spot, new: list[Spot]) -> bool:
        """A reading may be a pip, or a corner, of a card that is known. A new card takes up more of the table."""
        covered = grown(self.felt.mask([other.shape for other in new + [t.spot for t in self._lying()]]), 1)
        rows, columns = scene.within(spot.shape)
        free = covered[rows, columns] == 0
        return share(free) > 0.2 and share(scene.paper((rows[free], columns[free]))) > 0.35

    def _update(self, now: float, scene: Scene, track: Track, spot: Spot) -> Track:
        was = track.spot
        track.disputed |= was.sure and spot.sure and was.code != spot.code
        named = was if was.sure or spot.code == UNREAD else spot
        if spot.sure or not was.sure or not spot.is_at(was):
            track.spot = Spot(named.code, named.sure, spot.shape if spot.code != UNREAD or named is spot else was.shape)
        if track.zone == BANK_ZONE and spot.sure and not was.sure and was.code != spot.code:
            track.laid = now  # until now it may have been the hole card's back
        if track.on and not was.sure:
            track.turned = round(turn(track.spot, track.on.spot))
        track.gone, track.bare = None, min(0.7, self._bare(scene, track))
        if not spot.is_at(was, 0.1):
            track.view = scene.small
        return track

    def _add(self, now: float, scene: Scene, spot: Spot) -> None:
        _, zone, on = self._place(spot)
        if zone is None:
            return
        track = Track(self._next_id, zone, spot, now, spot.centre, scene.small, on)
        if on:
            track.apart, track.turned = overlap(spot.shape, on.spot.shape) < _TOUCHING, round(turn(spot, on.spot))
            if not track.apart:
                self._steps.setdefault(zone, spot.centre - on.spot.centre)
        track.bare = self._bare(scene, track)
        if track.bare > 0.85:
            track.gone, track.bare = now, 0
        self._next_id += 1
        if later := self._laid_after(track):
            track.laid = later.laid
        self._tracks.insert(self._tracks.index(later) if later else len(self._tracks), track)

    def _laid_after(self, track: Track) -> Track | None:
        """A bank card that was slow to be read still has its place in the row: before one farther out on its side."""
        first, *row = [other for other in self._tracks if other.zone == BANK_ZONE] or [track]
        if track.zone != BANK_ZONE or not row:
            return None
        if abs(track.spot.centre - first.start) < 0.4 * track.spot.width:
            return row[0]  # the hole card, where the up card lay
        offset = track.spot.centre - first.spot.centre
        return next(
            (other for other in row if offset and ((other.spot.centre - first.spot.centre) / offset).real > 1), None
        )

    def _tails(self) -> list[Track]:
        """The cards that the next could be laid on."""
        lying = self._lying()
        return [track for track in lying if not any(other.on is track and not other.apart for other in lying)]

    def _place(self, spot: Spot) -> tuple[float, int | None, Track | None]:
        """How far the card is from where one was expected, its zone, and the card that it follows."""
        zone, tails = self._zone_at(spot.centre), self._tails()

        def miss(tail: Track) -> float:
            offset = spot.centre - tail.spot.centre
            if tail.zone == BANK_ZONE:  # side by side
                return abs(abs(offset) - 1.05 * spot.width) + turn(spot, tail.spot) * spot.width / 40
            return abs(offset - self._steps.get(tail.zone, 0))

        touched = [tail for tail in tails if overlap(spot.shape, tail.spot.shape) > _TOUCHING]
        own = [tail for tail in tails if tail.zone == zone]
        if touched + own and (zone is None or own or zone == BANK_ZONE or self._deal_is_over()):
            on = min(touched + own, key=lambda tail: miss(tail) + 0.15 * spot.width * (tail.zone != zone))
            return miss(on), on.zone, on
        # Of a zone's first cards, the earliest is the farthest from the dealer. They come before any that follow one.
        return -abs(spot.centre - centre_of(self._zones[BANK_ZONE])), zone, None

    def _deal_is_over(self) -> bool:
        """Then a card that strays into an empty zone belongs to the hand that it touches."""
        return any(track.on and track.on.on for track in self._tracks)

    def _zone_at(self, point: complex) -> int | None:
        def depth(shape: Shape) -> float:
            return cv2.pointPolygonTest(points(shape), (point.real, point.imag), True)

        zone = max(self._zones, key=lambda zone: depth(self._zones[zone]))
        return zone if depth(self._zones[zone]) > -0.3 * self._spotter.width else None

    # Zones that cannot be seen

    def _find_covered(self, now: float, scene: Scene) -> None:
        covered = set()
        for tail in self._tails():
            near = scene.around(tail.spot.centre + self._steps.get(tail.zone, 0), 0.8 * tail.spot.width)
            if tail.zone != BANK_ZONE and (tail.zone in self._covered or self._spotter.moving[near].any()):
                cards = grown(self.felt.mask([track.spot.shape for track in self._lying()])[near], 1) > 0
                strange = (differs(scene.small[near], tail.view[near]) > 0) & ~scene.bare(near)
                strange &= ~(cards & scene.paper(near))
                if opened(strange.astype(np.uint8), 2).sum() > 0.5 * (tail.spot.width * self.felt.scale) ** 2:
                    covered.add(tail.zone)
        self._covered = {zone: self._covered.get(zone, now) for zone in covered}

    def _report(self, now: float, *, cleared: bool) -> Look | None:
        changed = []
        for zone in self._zones:
            told = self._told.get(zone, Zone(zone, ()))
            since = self._covered.get(zone)
            # If its cards left before it was uncovered, nobody knows what was laid there meanwhile.
            hidden = (
                (since if since is not None and now - since > _HIDDEN else None) if self._lying(zone) else told.hidden
            )
            latest = Zone(zone, tuple(track.sighting() for track in self._tracks if track.zone == zone), hidden)
            if latest != told:
                self._told[zone] = latest
                changed.append(latest)
        look = Look(self._spread, changed, cleared)
        if look.cleared:
            self._tracks, self._steps, self._told, self._covered = [], {}, {}, {}
            self._spread = self._next_id = self._next_id + 1  # a new number, even if no card had one
        return look if changed or look.cleared else None
