"""What really happened in a round, what each witness was given of it, and so what nobody could have noticed."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from hardware.camera.observation import Footprint
from kiosk.game.cards import UNSEEN
from kiosk.game.report import report
from kiosk.game.round import Round
from kiosk.game.script import Move
from kiosk.game.settlement import results
from kiosk.phrase import Illegal
from kiosk.views.payouts import action_for


@dataclass(eq=False)
class Piece:
    """A physical card. `shoe` and `camera` are set by the devices, below the table, and never by what it concludes."""

    face: str
    shoe: str | None = None  # the face that the driver gave for it
    camera: str | None = None  # the face that the camera gave as sure
    noticed: bool = False  # the camera reported that something lay there, or the shoe that it had failed
    face_up: bool = False
    # Where it lies:
    zone: int | None = None
    at: Footprint | None = None
    lying: bool = False
    seen_lying: bool = False  # as far as the camera knows
    twin: "Piece | None" = None  # the camera takes it for two cards
    unseen: bool = False  # the camera takes it for part of the card beneath
    looks: tuple[str, bool] | None = None  # what the camera makes of it, and whether surely, if not its face


@dataclass(eq=False)
class Dealt:
    number: int
    moves: list[Move]
    round: Round  # as it ended
    pieces: list[Piece] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    exposed: set[str] = field(default_factory=set)  # faces that lay open, or that a device gave for one that did
    watched: bool = True  # a camera was at work from first to last
    astray: Piece | None = None  # a card as it lay on the wrong box, until the dealer moved it
    chips_seen: bool = False  # a chip camera read every stack, from first to last
    unkeyed_cover: bool = False  # insurance was left to it
    miskeyed: Move | None = None  # a stake as it was first keyed
    checked: bool = False  # the screen said CHECK
    filed: str = ""  # the outcome of its record
    misled: bool = False  # a result was shown for a card that lay astray
    wrong: str = ""  # what was shown as sure and was not so
    leaked: str = ""

    def as_recorded(self, stakes, sides):
        """The same round with only these bettors' stakes and side bets known, if none of them is wrong."""
        true = self.round.bettors
        if not all(who in true and stake in (None, true[who].stake) for who, stake in stakes.items()):
            return self
        if {who for who in true if who[-1] == "a"} - stakes.keys():
            return self
        round = Round(self.round.rules)
        for move in self.moves[next(at for at, move in enumerate(self.moves) if move.verb == "bet") :]:
            if (move.who and move.who not in stakes) or (move.verb == "side" and (move.who, move.name) not in sides):
                continue
            if round.settled:  # the bank played on for a side bet that is not known
                return self
            with suppress(Illegal):
                round.play(move._replace(amount=stakes[move.who]) if move.verb == "bet" else move)
        return replace(self, round=round)

    @cached_property
    def report(self):
        return report(self.round)

    @cached_property
    def claims(self):
        """All that may be said of it before it ends: each hand's outcome, and each sum."""
        claims = set()
        for who, result in results(self.round).items():
            for line in result.lines:
                claims.add((who, None if line.in_stakes else line.amount))
                if line.hand and who == line.hand.bettors[0]:
                    hand = line.hand
                    claims.add(
                        (
                            hand.box,
                            tuple(hand.cards),
                            hand.surrendered,
                            "take" if line.lost else action_for(line.amount),
                        )
                    )
        return claims

    def is_result(self, found):
        """A hole card that decides nothing may not have been turned yet."""
        hands = self.report["hands"]
        unturned = hands | {"bank": [[hands["bank"][0][0], UNSEEN]]}
        return found["hands"] in (hands, unturned) and all(found[key] == self.report[key] for key in ("net", "reasons"))

    @property
    def hidden(self):
        return {piece.face for piece in self.pieces if not piece.face_up} - self.exposed

    def unnoticeable(self):
        """The rule: the faults after which all that the witnesses said fits another round, fairly dealt."""
        faults = [*self.faults, *["insurance not keyed"] * self.unkeyed_cover]
        shown_by_chips = SHOWN_BY_CHIPS if self.chips_seen else ()
        if self.round.rules.free_double:  # which needs no chips
            shown_by_chips = {"insurance not keyed"}.intersection(shown_by_chips)
        found = [fault for fault in faults if fault in UNTOLD and fault not in shown_by_chips]
        discarded = {piece.shoe for piece in self.pieces if piece.zone is None}
        for piece in self.pieces:
            said = {piece.shoe, piece.camera} - {None}
            if piece.face_up and said and piece.face not in said and len(said) == 1:
                found.append("misread, and no other witness read that card")
            elif piece.face_up and not (said or piece.noticed):
                found.append("missed by both witnesses")
            elif piece.unseen and piece.shoe and "phone on the felt" in self.faults:
                found.append("missed by the camera, while something unreadable lay on the felt")
            elif piece.twin and not piece.shoe:
                found.append("counted twice, and the shoe did not read that card")
            elif piece.camera not in (None, piece.face) and piece.camera in discarded:
                found.append("misread as a card that the shoe read and that was never laid")
        return found

    def gives_away(self):
        """The rule for hidden cards: only keys say which lie face down. A camera makes up for one such slip."""
        return [] if self.watched and len(self.faults) == 1 else [fault for fault in self.faults if fault in MISLEADING]


SHOWN_BY_CHIPS = {
    "double laid straight",
    "hit laid crosswise",
    "insurance not keyed",
    "DOUBLE keyed for a hand that did not",
}
UNTOLD = {*SHOWN_BY_CHIPS, "stake keyed wrong"}  # with no chips seen, only the dealer can tell the kiosk of these
MISLEADING = {
    "SHUFFLE not keyed",
    "CONFIRM without counting",
    "BANK and PAY forgotten",
    "box key by mistake",
    "card drawn and discarded",  # during the burn
}
