"""A camera that gives readings, not pictures. It reports the felt as `hardware.camera.tracker` does."""

from dataclasses import dataclass

from hardware.sightings import BANK_ZONE, UNREAD, Look, Sighting, Zone


@dataclass(eq=False)
class Track:
    id: int
    laid: float
    on: "Track | None"
    apart: bool
    turned: int
    card: str = UNREAD
    sure: bool = False
    gone: float | None = None

    def sighting(self):
        on = self.on and self.on.id
        return Sighting(self.id, self.card, self.sure, self.laid, on, self.apart, self.turned, self.gone)


class Camera:
    def __init__(self, dice, first_id):
        self._dice = dice
        self._next_id = self._spread = first_id
        self._felt, self._tracks, self._told = None, {}, {}

    def frame(self, now, felt, covered):
        """`felt` lists the pieces laid since the last sweep, and `covered` says since when each zone is hidden."""
        now, swept = round(now, 2), bool(self._tracks) and felt is not self._felt
        if self._felt is None and not felt:  # it has just started, on a clear table
            self._felt, swept = felt, True
        for piece, track in list(self._tracks.items()):
            if track.gone is None and (swept or not (piece.lying or piece.zone in covered)):
                self._leave(now, piece, track)
        if swept:
            look = Look(self._spread, self._changes(now, covered), cleared=True)
            self._spread = self._next_id = self._next_id + 1
            self._tracks, self._told = {}, {}
            return look
        self._felt = felt
        in_view = [piece for piece in felt if piece.lying and piece.zone not in covered and not piece.unseen]
        if len({piece.zone for piece in in_view if piece not in self._tracks}) > 1:
            turn = {piece.zone: self._dice.random() for piece in in_view}
            in_view.sort(key=lambda piece: turn[piece.zone])  # what is found at once is found in no order
        for piece in in_view:
            self._see(now, piece)
        changes = self._changes(now, covered)
        return Look(self._spread, changes) if changes else None

    def faces(self):
        """What each of its cards really is, for a dealer who looks at the felt."""
        return {track.id: piece.face for piece, track in self._tracks.items() if piece.face_up}

    def _leave(self, now, piece, track):
        track.gone, piece.seen_lying = now, False
        alone = not any(other.on is track for other in self._tracks.values())
        fleeting = track.card == UNREAD or now - track.laid < 0.6
        if alone and fleeting and (track.on is None or (track.on.gone is None and piece.on.lying)):
            del self._tracks[piece]

    def _see(self, now, piece):
        card, sure = piece.looks or (piece.face, True)
        under = piece.on
        while under and under not in self._tracks:
            under = under.on
        if (track := self._tracks.get(piece)) is None:
            track = Track(self._next_id, now, self._tracks.get(under), False, piece.turned if under else 0)
            self._tracks[piece] = track
            self._next_id += 1
        elif piece.zone == BANK_ZONE and sure and card != track.card:
            track.laid = now
        track.card, track.sure, track.gone = card, sure, None
        track.apart = track.on is not None and (piece.apart or under is not piece.on)
        piece.seen_lying = piece.noticed = True
        piece.camera = card if sure else piece.camera

    def _changes(self, now, covered):
        zones = {zone: [] for zone in self._told}
        for piece, track in self._tracks.items():
            zones.setdefault(piece.zone, []).append(track)
        changes = []
        for zone, tracks in zones.items():
            told, since = self._told.get(zone, Zone(zone, ())), covered.get(zone)
            hidden = since if zone != BANK_ZONE and since is not None and now - since > 1 else None
            lying = any(track.gone is None for track in tracks)
            latest = Zone(zone, tuple(track.sighting() for track in tracks), hidden if lying else told.hidden)
            if latest != told:
                self._told[zone] = latest
                changes.append(latest)
        return changes
