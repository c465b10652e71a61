"""The dealer and the floor put a round right: they compare screen and felt, and press the key for the first difference.

They use only what the dealer's screen shows: the cards that lie face up, and how many wait.
"""

from collections import Counter

from kiosk.game.cards import UNSEEN
from kiosk.journal.entries import KEYED, SHOE, BoxesKeyed
from kiosk.table.draft import Approval
from kiosk.views.view import view

FLOOR = Approval("Supervisor", "compared with the felt")
WAGERS = ("bet", "side", "insure", "even_money")
MOST_KEYS = 25  # that a dealer will try before giving a round up


def key_for(wager):
    return str(wager).replace("bet", "STAKE").upper()


def is_keyed(wager):
    return wager.verb != "bet" or wager.amount is not None


def next_keys(state, wagers, played, hole_is_down):
    """No keys if screen and felt agree. `played` holds each move of the play so far, with its place."""
    follower, felt = state.follower, state.follower.felt
    boxes = sorted({int(wager.who[0]) for wager in wagers})
    if follower.deal.boxes != boxes and not any(
        body == BoxesKeyed(tuple(boxes)) for _, body in state.transcript.events[-8:]
    ):
        return [" ".join(["BOXES", *map(str, boxes)])]
    if felt.face_down:
        return ["CONFIRM LATE" if follower.waiting else "CONFIRM"]
    told = [
        *follower.deal.wagers.values(),
        *(move._replace(amount=None) if move.verb == "insure" else move for move in felt.moves),
    ]
    for move in told:
        if move.verb in ("bet", "side") and is_keyed(move) and move not in wagers:
            return [f"STAKE {move.who} OFF" if move.verb == "bet" else f"SIDE {move.who} {move.name} OFF"]
    untold = [key_for(wager) for wager in wagers if is_keyed(wager) and wager not in told]
    shown = [move for move in felt.moves if move.verb not in (*WAGERS, "peek")]
    hole = next((move.name for move, _ in played[2 * len(boxes) + 1 :]), UNSEEN)  # if the table has one
    for index, (move, _) in enumerate(played):
        rest = shown[index:]
        if not rest:
            return untold[:1] or _go_on(follower, played[index:], hole)
        if rest[0].name == UNSEEN and move.verb == "card":
            continue
        if (rest[0].verb, rest[0].name) != (move.verb, move.name):
            if move.verb == "card" and _waits_from_before(follower, rest):
                return _go_on(follower, played[index:], hole)
            return _correct(rest, played[index:])
    for move in shown[len(played) :]:
        if move.verb != "stand":
            return [f"MOVE {move.name.seq} burn" if move.verb == "card" else "UNDO"]
    if felt.hidden_hole and not hole_is_down:
        return _turn(follower, hole)
    if follower.deal.boxes != boxes:
        return ["UNDO"]
    return untold[:1] or ["BURN"] * bool(follower.unplaced)


def _waits_from_before(follower, shown):
    cards = [move.name.seq for move in shown if move.verb == "card"]
    order = [card.seq for card in follower.cards]
    return follower.unplaced and cards and order.index(follower.unplaced[0].seq) < order.index(cards[0])


def _turn(follower, face):
    hole = follower.felt.hidden_hole
    return [f"REPLACE {hole.seq} {face}" if hole.face == UNSEEN else "BANK"]


def _go_on(follower, played, hole):
    """The screen is right as far as it goes."""
    move, place = next(((move, place) for move, place in played if move.verb != "stand"), (None, None))
    if move is None:
        return ["BANK"]
    if move.verb != "card":
        return [*[place] * (not follower.unplaced), move.verb.upper()]
    if place == "bank" and follower.felt.hidden_hole:
        return ["BANK"] if follower.felt.hidden_hole.face != UNSEEN else ["BANK", f"CARD {hole}"]
    if not follower.unplaced:
        return [place, f"CARD {move.name}"]
    first = follower.unplaced[0]
    return [f"REPLACE {first.seq} {move.name}" if first.face == UNSEEN and not first.seen else place]


def _correct(shown, played):
    """Both start at their first difference."""
    shown = [move for move in shown if move.verb != "stand"]
    played = [(move, place) for move, place in played if move.verb != "stand"]
    if not (shown and played) or shown[0].verb != "card" or played[0][0].verb != "card":
        return ["UNDO"]
    card, (move, place) = shown[0].name, played[0]
    misread = card.witness in (SHOE, KEYED)  # a card that the camera sees is not taken for another
    if misread and card != move.name and [each.name for each in shown[1:3]] == [each.name for each, _ in played[1:3]]:
        return [f"REPLACE {card.seq} {move.name}"]
    if same := next((later.name for later in shown if later.name == move.name), None):
        if card not in [later.name for later, _ in played]:
            return [f"MOVE {card.seq} burn"]
        return [f"MOVE {same.seq} {place}"]
    if not misread or card in [later.name for later, _ in played[1:3]]:
        return [f"CARD {move.name} BEFORE {card.seq}"]
    return [f"REPLACE {card.seq} {move.name}"]


class Keypad:
    def __init__(self, kiosk, dice):
        self.kiosk, self._dice = kiosk, dice
        self.tap = None  # how the next key will be pressed twice

    def press(self, key, approval=None):
        tap, self.tap = self.tap, None
        return self.kiosk.press(key, approval, tap)

    def screen(self):
        """None while the screen says NO CONNECTION or NOT RECORDING."""
        table = self.kiosk.table
        return table.state if table and table.state.recording else None

    def mend(self, wagers, played):
        tried = Counter()
        while tried.total() < MOST_KEYS and max(tried.values(), default=0) < 6:
            if not ((state := self.screen()) and state.follower.begun):
                return
            keys = self._misread(state.follower) or next_keys(state, wagers, played, hole_is_down=False)
            if not keys and not (state.doubts or state.follower.felt.presumed) and state.follower.felt.complete:
                return
            if not keys and state.doubts and "CONFIRM" not in view(state, "dealer").keys:
                break
            keys = keys or ["CONFIRM" if state.doubts else "PAY"]
            tried[keys[0]] += 1 if keys[0][:4] not in ("MOVE", "REPL") else 3
            if [self.press(key, FLOOR) for key in keys][-1] != 200:
                break
        self.give_up()

    def _misread(self, follower):
        faces = self.kiosk.camera.faces()
        named = [card for card in follower.cards if card.seq in follower.felt.shown or card.face == UNSEEN]
        wrong = [card for card in named if faces.get(card.track, card.face) != card.face]
        return [f"REPLACE {card.seq} {faces[card.track]}" for card in wrong if card not in follower.felt.burned][:1]

    def give_up(self):
        """The floor voids the round, or the dealer pays it by hand. One that looks payable must not get a PAY."""
        state = self.screen()
        if not (state and state.follower.begun):
            return
        number = state.number
        if (state.follower.felt.complete and not state.doubts) or self._dice.random() < 0.2:
            self.press("VOID", FLOOR)
        for _ in range(2):
            if (state := self.screen()) and state.number == number:
                self.press("PAY")
        if (state := self.screen()) and state.number == number and not self.kiosk.troubled:
            self.kiosk.judge.fail("the round could not be resolved")
