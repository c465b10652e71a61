"""The dealer's hands: the truth's moves become cards drawn and laid, and keys. Faults strike on the way."""

from dataclasses import replace

from msgspec import structs

from hardware.sightings import UNREAD
from kiosk.following.doubts import GAPS
from kiosk.following.presumption import place_of, presume
from kiosk.game.cards import DECK
from kiosk.game.hand import BANK
from kiosk.game.round import Phase, Round
from kiosk.game.settlement import results
from kiosk.journal.record import spot_of
from kiosk.simulation.betting import Betting, ChipDealer
from kiosk.simulation.dealer import Dealer
from kiosk.views.view import view
from tests.night import camera, shoe
from tests.night import kiosk as kiosks
from tests.night.faults import CHIPS_ONLY, MISREADS, RESTAKES, SLIPS, TAPS, choose
from tests.night.mending import WAGERS, Keypad, is_keyed, key_for, next_keys
from tests.night.truth import Dealt, Piece

FAULTY = 0.4  # the share of rounds that are given faults
SIZES = (1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 7)  # boxes in play


class Croupier:
    def __init__(self, kiosk, dice):
        self.kiosk, self.judge, self._dice = kiosk, kiosk.judge, dice
        if kiosk.chips:
            self._dealer = ChipDealer(kiosk.rules, dice.getrandbits(32), (), 0, stray=0.15)
            self._betting = Betting(self._dealer, dice.getrandbits(32), mispays=0.02, changes=0.02)
        else:
            self._dealer, self._betting = Dealer(kiosk.rules, dice.getrandbits(32), stray=0.15), None
        self._number, self._looked_at, self._left_open = 0, 0.0, False
        self._keys = Keypad(kiosk, dice)
        self._seat()

    def _seat(self):
        self._dealer.boxes = sorted(self._dice.sample(range(1, 8), self._dice.choice(SIZES)))

    def round(self):
        dice, dealer, kiosk = self._dice, self._dealer, self.kiosk
        if dice.random() < 0.2:
            self._seat()
        dealer.staked = dice.random() < 0.3 and not self._left_open
        dealer.crowd, dealer.wild = 0.3 * dealer.staked, dice.random() < 0.1
        dealer.staked |= bool(kiosk.chips)
        self._number += 1
        moves = list(dealer.round())
        self._dealt = dealt = Dealt(self._number, moves, dealer.game.last, watched=kiosk.has_camera)
        dealt.chips_seen = bool(kiosk.chips)
        self.judge.begin(dealt)
        if kiosk.troubled_until > self._looked_at or kiosk.troubled:
            dealt.faults.append("left from the round before")
        if self._left_open and not (kiosk.has_camera and self._left_open == "CHECK ignored"):
            dealt.faults.append(self._left_open)
        self._round, self._piles, self._hole = Round(kiosk.rules), {}, None
        self._wagers, self._played, self._keys.tap = [], [], None
        self._attentive = dice.random() < 0.5 and not self._left_open  # looks at the screen in mid-round
        self._plan = choose(dice, dealt, kiosk.witnesses) if dice.random() < FAULTY else {}
        self._restake = next((fault for due in self._plan.values() for fault in due if fault in RESTAKES), None)
        self._clear_spots()
        self._play()
        self._end()
        return dealt

    @property
    def between_rounds(self):
        state = self._keys.screen()
        return state is not None and not (state.follower.begun or self._left_open or self.kiosk.troubled)

    def go_home(self):
        """Once every fault has passed."""
        self.kiosk.spells = dict.fromkeys(self.kiosk.spells, 0)
        self.kiosk.wait(10)

    # Faults

    def _strikes(self, *faults):
        """The first of these that is due now. It is recorded as having happened."""
        fault = next((fault for fault in self._due if fault in faults), None)
        if fault:
            self._due.remove(fault)
            self._dealt.faults.append(fault)
            self.judge.note("FAULT", fault)
        return fault

    def _reach(self, at):
        self._due = self._plan.get(at, [])
        while fault := self._strikes(*kiosks.SPELLS, *kiosks.MOMENTS):
            self.kiosk.suffer(fault)
        if self.kiosk.spells.keys() & {"camera lost", "restart"} or not self._camera_follows():
            self._dealt.watched = False
        self._mind_chips()
        if self._strikes(*RESTAKES) and self._restake:
            self._restake, wager = None, self._wagers[0]
            if self._keys.press(key_for(wager)) != 200 and self._dealt.miskeyed:
                self._dealt.faults.append("stake keyed wrong")
        if tap := self._strikes(*TAPS):
            self._keys.tap = tap
            if self.kiosk.has_camera:  # where no key is needed, one that does no harm
                self._keys.press("CUT")
        if slip := self._strikes(*SLIPS):
            self._slip(str(self._dice.choice(self._dealer.boxes)) if slip.startswith("box") else slip.split()[0])
        if self._strikes("phone on the felt"):
            zone = self._dice.choice([BANK, *self._dealer.boxes])
            self._lay_and_lift(Piece(UNREAD, looks=(UNREAD, False)), zone)
        if self._strikes("card drawn and discarded"):
            self._dealt.exposed.add(face := self._dice.choice(DECK))  # it was turned, and then thrown in
            self._draw(face)
            self.kiosk.wait(1)

    def _slip(self, key):
        """Pressed by mistake. If the kiosk takes it, it has been told something that only the dealer can tell."""
        state = self._keys.screen()
        if self._keys.press(key) != 200 or not state:
            return
        felt = state.follower.felt
        if key == "DOUBLE":
            self._dealt.faults.append("DOUBLE keyed for a hand that did not")
        elif key == "UNDO" and [move.verb for move in felt.shoe_moves] == ["shuffle"]:
            self._dealt.faults.append("SHUFFLE not keyed")
        elif key == "UNDO" and felt.moves and felt.moves[-1].verb in ("insure", "even_money"):
            self._dealt.faults.append("insurance not keyed")

    # Chips

    def _clear_spots(self):
        """A stake that was left for this round goes, if its player has."""
        bets = {spot_of(move.who, move.name) for move in self._dealt.moves if move.verb in ("bet", "side")}
        for spot in set(self._betting.stacks) - bets if self._betting else ():
            del self._betting.stacks[spot]

    def _mind_chips(self):
        if chips := self.kiosk.chips:
            if self._strikes("stack unsure") and chips.stacks:
                chips.unsure.add(self._dice.choice([each for spot in chips.stacks.values() for each in spot]).seed)
            blind = self.kiosk.spells.keys() & {*CHIPS_ONLY, "restart"} or not self._keys.screen()
            unread = any(each.seed in chips.unsure for spot in chips.stacks.values() for each in spot)
            self._dealt.chips_seen &= not (blind or unread)

    def _move_chips(self, tableaus):
        """One change in three is read only after the next card."""
        for tableau in tableaus:
            if not tableau.hand:
                self.kiosk.chips.stacks = {spot: list(stacks) for spot, stacks in self._betting.stacks.items()}
                if self._round.phase is Phase.BETS or self._round.settled or self._dice.random() < 2 / 3:
                    self.kiosk.read_chips()

    # The screen

    def _camera_follows(self):
        state = self._keys.screen()
        return self.kiosk.has_camera and (state is None or state.watched)

    def _steer(self, place, verb=None):
        """Without a camera, the keys that say where the next card goes."""
        if self._camera_follows() or not (state := self._keys.screen()) or self._strikes("key forgotten"):
            return
        if state.follower.felt.face_down and state.follower.deal.finished:
            return
        felt = state.follower.felt
        guess = presume(felt.round) if felt.round and felt.round.phase is not Phase.DEAL else None
        if place == "bank" and guess and felt.hidden_hole:
            self._keys.press("BANK")
        elif verb or str(state.follower.next_place()) != place or (guess and guess.move in ("double", "split")):
            self._keys.press(place)
        if verb:
            self._keys.press(verb.upper())

    def _count_the_deal(self):
        state = self._keys.screen()
        if state and state.follower.felt.face_down and state.follower.deal.finished:
            deal, blind = state.follower.deal, "CONFIRM without counting" in self._dealt.faults
            if blind or (len(self._played) == len(deal.slots) and deal.boxes == self._dealer.boxes):
                self._keys.press("CONFIRM")

    def _glance(self):
        """In mid-round an attentive dealer confirms a screen that says CHECK and agrees with the felt."""
        state = self._keys.screen()
        if self._attentive and state and state.doubts and not state.follower.felt.face_down:
            hole_is_down = not (self._hole and self._hole.face_up)
            agrees = not next_keys(state, self._wagers, self._played, hole_is_down)
            if agrees and "CONFIRM" in view(state, "dealer").keys:
                self._keys.press("CONFIRM")

    # Cards

    def _draw(self, face):
        piece = Piece(face)
        self._dealt.pieces.append(piece)
        self.kiosk.draw(piece, self._strikes(*shoe.FAULTS))
        return piece

    def _turn_up(self, piece):
        piece.face_up, piece.looks = True, None
        if fault := self._strikes(*MISREADS):
            other = self._dice.choice([face for face in DECK if face != piece.face])
            guess = self._dice.choice([other, piece.face])
            looks = {"camera misreads": (other, True), "camera unsure": (guess, False), "glare": (UNREAD, False)}
            piece.looks = looks[fault]
            self._dealt.exposed.add(piece.looks[0])

    def _lay(self, piece, zone, on, turned=0):
        if on and on.twin:
            on = on.twin
        piece.zone, piece.lying = zone, True
        piece.at = camera.footprint(camera.next_place(zone, on and on.at), turned)
        self.kiosk.felt.append(piece)

    def _lay_and_lift(self, piece, zone):
        self._lay(piece, zone, next((p for p in self.kiosk.felt[::-1] if p.zone == zone and p.lying), None))
        self.kiosk.wait(self._dice.choice([0.5, 1, 3]))
        piece.lying = False

    def _deal(self, face, hand, place):
        round, dice, is_hole = self._round, self._dice, self._round.hole_card_due
        if hand.box == BANK and round.dealt:
            self._turn_hole_card()
        self._steer(place)
        if not is_hole:
            self._dealt.exposed.add(face)
        piece = self._draw(face)
        if is_hole:
            self._hole, self._hole_faults = piece, self._due
        else:
            self._turn_up(piece)
            others = [box for box in self._dealer.boxes if box != hand.box]
            if others and self._strikes("card laid on the wrong box"):
                self._dealt.astray = replace(piece)
                self._lay_and_lift(self._dealt.astray, dice.choice(others))
            pile = self._piles.setdefault(hand if round.hands else None, [])
            across = bool(hand.doubles) and not self._strikes("double laid straight")
            if hand.box != BANK and len(pile) == 2 and not hand.doubles:
                across = bool(self._strikes("hit laid crosswise"))
            turned = dice.randint(78, 90) if across else dice.randint(0, 12)
            self._lay(piece, hand.box, pile[-1] if pile else None, turned)
            piece.unseen = bool(self._strikes("camera misses a card"))
            if piece.unseen and pile:
                piece.at = pile[-1].at
            pile.append(piece)
            if self._strikes("camera counts a card twice"):
                piece.twin = replace(piece, face_up=False)
                self._lay(piece.twin, hand.box, piece)
        self.kiosk.wait(1 if round.dealt else 0.5)
        state = self._keys.screen()
        if state and piece.shoe is None and not self._camera_follows() and GAPS["fault"] in state.doubts:
            self._keys.press(f"CARD {UNREAD if is_hole else face}")

    def _turn_hole_card(self):
        if (hole := self._hole) and not hole.face_up:
            due, self._due = self._due, self._hole_faults
            self._dealt.exposed.add(hole.face)
            self._turn_up(hole)
            self._due, pile = due, self._piles[self._round.bank]
            self._lay(hole, BANK, pile[-1])
            pile.append(hole)
            self.kiosk.wait(1)

    def _take(self, hand):
        for piece in self._piles.pop(hand):
            piece.lying = (piece.twin or piece).lying = False

    def _tidy(self):
        """Move a split apart, and take away the hands that are done with."""
        round, piles = self._round, self._piles
        if None in piles:  # the first card was laid before its hand existed
            piles[round.hands[0]] = piles.pop(None)
        for index, hand in enumerate(round.hands):
            if hand.split and hand not in piles and not hand.done:
                piles[hand] = [piles[round.hands[index - 1]].pop()]
                piles[hand][0].at = camera.footprint(camera.first_place(hand.box, len(round.hands_of(hand.box)) - 1))
                self.kiosk.wait(1.5)
        for hand in [hand for hand in round.hands if hand in piles and round.dealt and not hand.standing]:
            bank_to_play = not round.bank_blackjack and len(piles[round.bank]) == 1
            decided = any(line.hand is hand for line in results(round)[hand.bettors[0]].lines)
            if not hand.blackjack or (decided and bank_to_play):
                self.kiosk.wait(1)
                self._take(hand)
                self.kiosk.wait(1)

    # A round

    def _play(self):
        round, kiosk, burn, self._short = self._round, self.kiosk, 0, None
        for at, move in enumerate(self._dealt.moves):
            self._reach(at)
            self._strikes("CONFIRM without counting")
            if self._betting and not burn:
                self._move_chips(self._betting.before(move, round))
            if move.verb == "shuffle":
                burn = kiosk.rules.burn_cards
                if not self._strikes("SHUFFLE not keyed") and self._keys.press("SHUFFLE") != 200:
                    self._dealt.faults.append("SHUFFLE not keyed")
            elif move.verb == "card" and burn:
                burn -= 1
                self._draw(move.name)
                kiosk.wait(0.5)
            elif move.verb in WAGERS:
                self._wager(move)
            elif self._strikes("bank stops short"):
                self._turn_hole_card()
                self._short = move
            else:
                self._move(move)
        assert round.settled or self._short

    def _wager(self, move):
        state = self._keys.screen()
        if is_keyed(move) and state and state.follower.begun and not (state.follower.swept or self._dealt.pieces):
            self._keys.give_up()  # the screen still shows the round before
        self._round.play(move)
        self._wagers.append(move)
        if self._betting and (move.verb != "insure" or (state and state.working("chips"))):
            self._dealt.unkeyed_cover |= move.verb == "insure"
            return
        if self._restake and len(self._wagers) == 1:
            if self._restake == "stake keyed late":
                self._keys.press(f"STAKE {move.who}")
                return
            self._dealt.miskeyed = move = move._replace(amount=self.kiosk.rules.least_stake)
        if is_keyed(move) and not self._strikes("insurance not keyed") and self._keys.press(key_for(move)) != 200:
            self.kiosk.wait(3)
            while not self.kiosk.table:  # the screen says NO CONNECTION
                self.kiosk.wait(1)
            if self._keys.press(key_for(move)) != 200:
                self._keys.press("FLOOR")  # which holds the payouts

    def _move(self, move):
        round = self._round
        if round.phase is Phase.BETS:
            hand = self._dealt.round.hands[0]
            hand, place = structs.replace(hand, doubles={}, doubled_at=0), str(hand.box)
            state = self._keys.screen()
            if state and not self._camera_follows() and state.follower.deal.boxes != self._dealer.boxes:
                self._boxes_changed()
        else:
            hand = round.turn
            place = str(place_of(round, hand)) if hand else ""
        if move.verb == "card":
            self._deal(move.name, hand, place)
        elif move.verb == "peek":
            if self._dealt.round.bank.blackjack:
                self._turn_hole_card()
            if not self._camera_follows():
                self._keys.press("PEEK")
            self.kiosk.wait(1.5)
        elif move.verb != "stand":
            self._steer(place, move.verb)
        round.play(move)
        if move.verb != "peek":
            self._played.append((move, place))
        self._tidy()
        self._count_the_deal()
        self._glance()

    def _boxes_changed(self):
        if not self._strikes("key forgotten"):
            self._keys.press(" ".join(["BOXES", *map(str, self._dealer.boxes)]))

    def _end(self):
        kiosk, dice, end = self.kiosk, self._dice, len(self._dealt.moves)
        self._turn_hole_card()
        self._reach(end)
        if not self._short and self._strikes("bank overdraws"):
            self._deal(dice.choice(DECK), self._round.bank, "bank")
        kiosk.wait(1.5)
        self._left_open = self._strikes("CHECK ignored", "BANK and PAY forgotten")
        if not self._left_open:
            self._resolve()
        self._looked_at = kiosk.now
        self._reach(end + 1)
        if self._betting:
            self._move_chips(self._betting.settle(self._dealt.round))
            self.kiosk.read_chips()
            self._dealt.faults += [f"chips: {wrong.kind}" for wrong in self._betting.wrongs]
        for hand in sorted(self._piles, key=lambda hand: -hand.box):
            self._take(hand)
            if dice.random() < 0.25:  # most of a sweep is hidden under the arm
                kiosk.wait(0.5)
        for piece in kiosk.felt:
            piece.lying = False
        kiosk.felt, kiosk.covered = [], {}
        kiosk.wait(dice.choice([2, 4, 10]))
        if not self._left_open and (state := self._keys.screen()) and state.follower.begun:
            if not next_keys(state, self._wagers, self._played, hole_is_down=False):
                self._keys.mend(self._wagers, self._played)  # the screen has the round as it was paid
            self._keys.give_up()
            self._looked_at = kiosk.now

    def _resolve(self):
        """A sure result is paid as it is shown. Any other is compared with the felt first."""
        kiosk = self.kiosk
        for patience in (4, 0):
            state = self._keys.screen()
            if state and not state.follower.begun and self._dealt.filed:
                return
            if state and state.follower.felt.complete and not state.doubts:
                if not state.follower.felt.presumed:
                    return
                break
            kiosk.wait(patience * kiosk.has_camera)
        if self._short:
            self._due = []
            self._move(self._short)
        faults = self._dealt.faults
        spare = faults.count("card drawn and discarded") + faults.count("bank overdraws")
        for _ in range(spare + kiosk.rules.burn_cards * ("SHUFFLE not keyed" in faults)):
            if (state := self._keys.screen()) and state.follower.overdue:
                self._keys.press("BURN")  # the dealer knows of these cards, and may look no further
        self._keys.mend(self._wagers, self._played)
