"""Holds one table to its promises: every screen that it shows and every entry that it writes, against the truth."""

import json
import re
from collections import Counter

from kiosk.game.report import report
from kiosk.game.script import parse_line
from kiosk.pit.audit import verify
from kiosk.views.view import view

OLD = 4  # rounds, after which only the floor changes one, and its cards say nothing of those on the felt
FACE = re.compile(r"\b[2-9TJQKA][SHDC]\b")


class Judge:
    def __init__(self, trace=()):
        self.rounds = []  # the latest few, this one last
        self.tally, self.failures = Counter(), []
        self._trace = trace  # the rounds to tell in full
        self._acknowledged = {}
        self._state = self._shown = None
        self._first = {}  # for each of the kiosk's latest rounds, the round on the felt when it began

    def begin(self, dealt):
        self.rounds.append(dealt)
        if len(self.rounds) > 4:
            self._count(self.rounds.pop(0))
        self.note("ROUND", dealt.number, "; ".join(map(str, dealt.moves)))

    def note(self, *what):
        if self.rounds and self.rounds[-1].number in self._trace:
            print(*what)

    def fail(self, what, dealt=None):
        dealt = dealt or (self.rounds[-1] if self.rounds else None)
        self.failures.append((dealt.number if dealt else 0, f"{what} [{', '.join(dealt.faults) if dealt else ''}]"))

    def expose(self):
        """A device's wrong name for an open card is no secret, though a hidden card may have that face."""
        for dealt in self.rounds[-1:]:
            dealt.exposed |= {piece.shoe for piece in dealt.pieces if piece.shoe and piece.shoe != piece.face}

    # Screens

    def look(self, state):
        if state is self._state or not self.rounds:
            return
        self._state, dealt, felt = state, self.rounds[-1], state.follower.felt
        if state.follower.begun or state.number not in self._first:
            self._first.setdefault(state.number, dealt.number)
        dealt.checked |= bool(state.doubts) or not state.recording
        # Views are most of the cost, and one is made only when something that it is made from has changed.
        shown = (state.number, state.recording, state.doubts, felt.moves, felt.presumed, state.alerts)
        if shown == self._shown:
            return
        self._shown, screen = shown, view(state, "dealer")
        hands = [(box.box, hand) for box in screen.boxes for hand in box.hands] + [(0, screen.bank)]
        if dealt.number in self._trace:
            lying = [f"{box}:" + ",".join(card.card for card in hand.cards) for box, hand in hands]
            self.note("    screen", screen.round, screen.certainty, *lying, *screen.check)
        if dealt.hidden:
            faces = [card.card for _, hand in hands for card in hand.cards] + [card.card for card in screen.unplaced]
            words = [*faces, *screen.check, *screen.alerts, screen.prompt, screen.notice]
            self.search(" ".join(map(str, words)), screen.round, "the screen")
        if screen.certainty == "sure" and not screen.settled:
            claims = {
                (box, tuple(card.card for card in hand.cards), hand.status == "surrendered", hand.outcome)
                for box, hand in hands
                if hand.outcome
            }
            claims |= {(each.who, line.amount) for box in screen.boxes for each in box.payouts for line in each.reasons}
            found = report(felt.round) if screen.complete else None
            truths = self._truths(felt.moves) if claims else ()
            if claims and not any(claims <= one.claims and (not found or one.is_result(found)) for _, one in truths):
                self._wrong(screen.round, f"shown as sure: {found['hands'] if found else sorted(claims, key=str)}")

    def _truths(self, moves):
        """Each of the latest rounds, as it was and as it would be with only the stakes that these moves have."""
        stakes = {move.who: move.amount for move in moves if move.verb == "bet"}
        sides = {(move.who, move.name) for move in moves if move.verb == "side"}
        for dealt in self.rounds[::-1]:
            yield dealt, dealt
            yield dealt, dealt.as_recorded(stakes, sides)

    def _since(self, number):
        """The rounds on the felt whose cards the kiosk's round of that number may hold."""
        return [dealt for dealt in self.rounds if dealt.number >= self._first.get(number, self.rounds[-1].number)]

    def _wrong(self, number, what):
        self.note("    WRONG", what)
        dealt = next((dealt for dealt in self._since(number) if dealt.unnoticeable()), self.rounds[-1])
        if dealt.astray and dealt.astray.seen_lying:  # the felt itself says so, but only for that moment
            dealt.misled = True
        else:
            dealt.wrong = dealt.wrong or what

    def search(self, text, number, where):
        """A hidden card can be told by its face while no equal card is open in the rounds that the text may be of."""
        dealt = self.rounds[-1]
        if found := dealt.hidden.intersection(FACE.findall(text)):
            earlier = self._since(number - (number not in self._first))
            if found := found.difference(*(each.exposed for each in earlier)):
                self.note("    LEAK", found, where)
                dealt.leaked = dealt.leaked or f"{' '.join(sorted(found))} is face down, and is in {where}"

    # The journal

    def written(self, entries):
        for entry in entries if self.rounds else ():
            if self._state and entry.round < self._state.number - OLD:
                continue
            self.search(entry.body, entry.round, f"a {entry.kind} entry")
            if entry.kind == "round":
                self._filed(json.loads(entry.body))

    def _filed(self, record):
        outcome, number = record["outcome"], record["number"]
        self.note("    filed", number, outcome)
        if outcome in ("sure", "presumed"):
            truths = self._truths([parse_line(line)[0] for line in record["moves"]])
            if dealt := next((dealt for dealt, one in truths if one.is_result(record["results"])), None):
                dealt.filed = outcome
                return
            if outcome == "sure":
                self._wrong(number, f"filed as sure: {record['results']['hands']}")
            outcome += " and wrong"
        dealt = (self._since(number) or self.rounds)[0]
        dealt.filed = dealt.filed or outcome

    def acknowledged(self, state):
        self._acknowledged[state.seq] = state.hash

    def restarted(self, state):
        if state.seq < max(self._acknowledged, default=0):
            self.fail("an acknowledged entry was gone after a restart")

    def finish(self, journal, table):
        while self.rounds:
            self._count(self.rounds.pop(0))
        self.tally["keys acknowledged"] += len(self._acknowledged)
        kept = {entry.seq: entry.hash for entry in journal.read(table)}
        if lost := [seq for seq, hash in self._acknowledged.items() if kept.get(seq) != hash]:
            self.fail(f"acknowledged entries were lost: {lost[:5]}")
        for problem in verify(journal, table).problems:
            self.fail(problem)

    def _count(self, dealt):
        kind, tally = "faulty" if dealt.faults else "fault-free", self.tally
        end = dealt.filed or "not_followed"
        tally.update([kind, f"{kind}: {end}", *[f"{kind}: CHECK"] * dealt.checked])
        tally.update(f"fault: {fault}" for fault in dealt.faults)
        if dealt.checked:
            tally[f"after CHECK: {end}"] += 1
        excuses = dealt.unnoticeable()
        tally.update(f"unnoticeable: {excuse}" for excuse in set(excuses))
        tally.update(["sure and wrong: only while a card lay on the wrong box"] * dealt.misled)
        if dealt.wrong and excuses:
            tally[f"sure and wrong: {excuses[0]}"] += 1
        elif dealt.wrong:
            self.fail(dealt.wrong, dealt)
        if dealt.leaked and dealt.gives_away():
            tally[f"given away: {dealt.gives_away()[0]}"] += 1
        elif dealt.leaked:
            self.fail(dealt.leaked, dealt)
        if not dealt.faults and end not in ("sure", "presumed"):
            self.fail(f"a round with no fault ended as {end}", dealt)
