"""Dealing a table: the moves of a game, each turned into what its dealer has to do.

A mistake changes nothing on the felt. It is explained, and the right thing is done, so a table is the same for
everyone who is given its seed. Only real cards come from the answers.
"""

import random
from collections.abc import Generator, Iterable
from decimal import Decimal

from kiosk.game.cards import UNSEEN
from kiosk.game.game import Game
from kiosk.game.hand import BANK, Hand
from kiosk.game.round import Phase, Round
from kiosk.game.script import Move, box_of, parse_toml
from kiosk.game.settlement import END, EVEN_MONEY, PEEK, SECOND_CARD, results
from kiosk.journal.entries import CAMERA, KEYED, SHOE
from kiosk.phrase import Phrase, say
from kiosk.school.exercises import questions, requests
from kiosk.school.exercises.misdeals import Slips
from kiosk.school.exercises.paying import take_and_pay
from kiosk.school.exercises.scene import Scene
from kiosk.school.exercises.step import Step, Steps, place_name

SIMULATED = ""  # where the cards come from, if not from a shoe, a camera or the keys

_ACTIONS = {
    "shuffle": say("Shuffle"),
    "burn": say("Burn"),
    "insurance": say("Offer insurance"),
    "peek": say("Peek"),
    "turn": say("Turn the hole card"),
    "play": say("Play the hands"),
}
_PEEK = say("Under an ace or a ten the dealer peeks, after insurance and before anyone plays.")
_TURN = say("When the last hand has been played, the dealer turns the hole card.")


class Tutor:
    def __init__(
        self,
        game: Game,
        edition: int,
        seed: int = 0,
        cheek: float = 0,
        cards: str = SIMULATED,
        slips: Slips | None = None,
    ) -> None:
        self._game, self._cheek, self._cards, self._slips = game, cheek, cards, slips
        self._promptly = edition > 1  # the first left all that fell due before the peek until after it
        self._dice = random.Random(f"tutor {seed}")
        self._scene = Scene(game.rules)
        self._shuffled, self._rounds = False, 0

    def steps(self, moves: Iterable[Move]) -> Steps:
        for move in moves:
            round = self._game.round
            if round and round.dealt and move.verb not in ("burn", "void"):
                yield from self._in_play(round, move)
            else:
                yield from self._before_play(move)
            if round and round.settled:
                yield from self._finish(round)
                self._rounds += 1

    def _play(self, move: Move) -> None:
        self._game.play(move)
        self._scene.round = self._game.round or self._scene.round

    def _tries(self) -> bool:
        return self._dice.random() < self._cheek

    # From the shuffle to the end of the deal

    def _before_play(self, move: Move) -> Steps:
        game = self._game
        if not game.round and (move.verb == "shuffle" or (move.verb in ("bet", "burn") and self._scene.round)):
            self._scene = Scene(game.rules, number=self._rounds + 1)
        match move.verb:
            case "set":
                game.change_rules(game.rules.changed(parse_toml(move.name)))
                self._scene = Scene(game.rules, number=self._rounds + 1)
            case "shuffle":
                yield from self._shuffle(move)
            case "card" if game.round and not game.burn_due:
                yield from self._deal(game.round, move)
            case "card" | "burn":
                yield from self._burn(move)
            case "bet":
                yield from self._bet(move)
            case "paid":
                yield from self._paid(move)
            case _:
                self._play(move)

    def _bet(self, move: Move) -> Steps:
        if self._dice.random() < self._cheek / 4:
            forbidden = self._dice.random() < 0.6 and requests.forbidden_bet(self._scene, move, self._dice)
            yield from self._request(*(forbidden or (move, None)))
        self._play(move)

    def _request(self, move: Move, refusal: Phrase | None, hand: Hand | None = None) -> Steps:
        yield requests.request(self._scene, move, hand, refusal)
        self._scene.says.pop(hand.box if hand else box_of(move.who))

    def _shuffle(self, move: Move) -> Steps:
        by_machine = self._shuffled and self._game.rules.continuous_shuffler
        if not (by_machine or move.name):
            why = say("A new shoe is shuffled before any card leaves it.")
            prompt = say("The cut card is out. What next?") if self._shuffled else say("A new shoe. What first?")
            yield self._act("shuffle", say("shuffle and burn"), why, prompt=prompt)
        self._shuffled = True
        self._play(move._replace(name="unseen") if by_machine else move)
        if self._cards != SIMULATED:
            self._game.seen = None  # a practice shoe may hold any number of decks

    def _burn(self, move: Move) -> Steps:
        topic = say("shuffle and burn")
        if self._game.burn_due:
            yield self._act("burn", topic, self._burning())
        else:
            prompt = say("The floor wants the next card out of play. What next?")
            yield self._act("burn", topic, say("A card is taken out of play by burning it."), prompt=prompt)
        if self._cards == SHOE:
            yield from self._real(move, BANK, [])
        self._scene.burned += 1
        self._play(move)

    def _burning(self) -> Phrase:
        count = self._game.rules.burn_cards
        return say("Cards burned after a shuffle: {count}. So far: {done}.", count=count, done=self._scene.burned)

    def _deal(self, round: Round, move: Move) -> Steps:
        box = round.turn.box if round.turn else min(map(box_of, round.bettors))
        order = (
            say("One card to each box from your left, one to the bank, a second to each box, then the hole card.")
            if round.rules.hole_card
            else say("One card to each box from your left, one to the bank, then a second to each box.")
        )
        why = [self._burning(), order] if self._scene.burned and not round.turn else [order]
        if self._slips:  # another dealer deals, and the trainee takes over
            self._play(move)
        elif round.hole_card_due and self._cards in (CAMERA, KEYED):
            yield self._act(str(BANK), say("the deal"), order)
            self._play(move._replace(name=UNSEEN))
        else:
            yield from self._give(move, box, say("the deal"), why)
        if round.dealt:
            self._scene.burned = 0
            if self._slips:
                yield from self._slips.after_deal(self._scene, self._act)
            yield from self._after_deal(round, order)

    def _after_deal(self, round: Round, order: Phrase) -> Steps:
        topic, rules = say("after the deal"), round.rules
        if self._promptly and (round.insurance_open or round.phase is Phase.PEEK):
            yield from self._settle(EVEN_MONEY)
        if round.insurance_open and rules.insurance != "none":
            yield self._act("insurance", topic, say("With an ace up, insurance is offered before anything else."))
        elif round.phase is not Phase.PEEK:
            yield self._act("play", topic, order, say("The deal is finished, and no insurance or peek is due."))
        if round.insurance_open and self._tries():
            who = self._dice.choice(sorted(round.bettors))
            if asked := requests.forbidden_cover(round, who):
                yield from self._request(*asked, round.hands_of(box_of(who))[0])

    # The play

    def _in_play(self, round: Round, move: Move) -> Steps:
        if move.verb in ("insure", "even_money"):
            yield from self._cover(round, move)
        elif round.phase is Phase.PEEK:
            yield from self._peek(round, move)
        else:
            yield from self._settle(SECOND_CARD)
            if round.phase is Phase.PLAY and round.turn:
                yield from self._hand(round, round.turn, move)
            else:
                yield from self._bank(round, move)

    def _cover(self, round: Round, move: Move) -> Steps:
        bettor = round.bettor(move.who)
        if move.verb == "insure" and not move.amount:
            self._scene.says[bettor.box] = requests.words(move)
            yield questions.most_insurance(self._scene, bettor)
            self._scene.says.clear()
        else:
            yield from self._request(move, None, round.hands_of(bettor.box)[0])
        self._play(move)
        if self._promptly:
            yield from self._settle(PEEK)

    def _peek(self, round: Round, move: Move) -> Steps:
        yield self._act("peek", say("after the deal"), _PEEK)
        if self._cards in (CAMERA, KEYED):
            step = self._card_step(BANK, say("Peek. If it is a blackjack, turn the card."))
            step.choices = {"none": say("No blackjack")}
            if (given := (yield step)) != "none":
                move = Move("reveal", name=given.split()[0])
        self._play(move)
        if round.bank_blackjack:
            self._scene.hole_down = False

    def _hand(self, round: Round, hand: Hand, move: Move) -> Steps:
        scene, owed = self._scene, round.why_not_stand(hand)
        if not owed:
            scene.says.pop(hand.box, None)
            yield from self._call(hand)
            if self._tries() and (asked := requests.forbidden_decision(round, hand, self._dice)):
                yield from self._request(*asked, hand)
            scene.says[hand.box] = requests.words(move)
        if move.verb != "card":
            if move.verb != "stand":
                yield requests.request(scene, move, hand)
            self._play(move)
            return
        if hand.doubles:
            yield from self._give(move, hand.box, say("doubles"), [say("A double gets one card, at once.")])
        elif owed:
            why = say("After a split each hand gets its second card, and is finished, before the next gets one.")
            yield from self._give(move, hand.box, say("splits"), [why])
        else:
            why = say("The player has asked for a card, and keeps the turn until the hand is finished.")
            yield from self._give(move, hand.box, say("hits"), [why], hand)
        scene.says.pop(hand.box, None)
        if hand.done:
            yield from self._call(hand)
            if self._tries() and (refusal := requests.forbidden_card(round, hand)):
                yield from self._request(Move("card"), refusal, hand)

    def _call(self, hand: Hand) -> Steps:
        if len(hand.cards) > 1 and self._scene.called.get(hand) != hand.cards:
            yield questions.call_total(self._scene, hand)
            self._scene.called[hand] = list(hand.cards)

    # The bank, and the end

    def _bank(self, round: Round, move: Move) -> Steps:
        yield from self._turn(round)
        if round.phase is Phase.REVEAL:
            if self._cards != SIMULATED:
                given = yield self._card_step(BANK, say("Turn the hole card"))
                move = Move("reveal", name=given.split()[0])
        else:
            if not self._slips:  # else the other dealer plays the bank
                yield from self._call(round.bank)
            yield from self._settle(END)
            if not self._slips:
                yield questions.draw_or_stand(self._scene)
            if self._cards != SIMULATED:
                move = yield from self._real(move, BANK, [say("The bank's cards go in front of the dealer.")])
        self._play(move)

    def _turn(self, round: Round) -> Steps:
        if round.rules.hole_card and self._scene.hole_down:
            yield self._act("turn", say("the hole card"), _TURN)
            self._scene.hole_down = False

    def _finish(self, round: Round) -> Steps:
        if not round.void:
            yield from self._settle(SECOND_CARD)
            if round.bank_blackjack or round.bank_plays_out or not round.rules.hole_card:
                yield from self._turn(round)
                if self._slips:
                    yield from self._slips.before_paying(self._scene, self._act)
                yield from self._call(round.bank)
                if not (round.bank.bust or round.bank_blackjack or self._slips):
                    yield questions.draw_or_stand(self._scene)
            self._scene.says.clear()
            yield from self._settle(END + 1)
        prompt = say("Void: all stakes go back") if round.void else say("The round is settled")
        yield Step("", prompt, prompt, "choice", "clear", (), self._scene, {"clear": say("Clear the table")})

    def _settle(self, before: int) -> Steps:
        for step in take_and_pay(self._scene, before, together=self._promptly):  # noqa: UP028 - it takes no answers
            yield step

    def _paid(self, move: Move) -> Steps:
        """A script says what its dealer really paid."""
        if (round := self._game.last) and round is self._scene.round and not round.void:
            bettor = round.bettor(move.who)
            self._scene.settled.clear()
            yield questions.check_payment(self._scene, bettor, results(round)[move.who], move.amount or Decimal(0))

    # Cards, and the dealer's other actions

    def _give(self, move: Move, box: int, topic: Phrase, why: list[Phrase], hand: Hand | None = None) -> Steps:
        if self._cards != CAMERA:  # a camera sees where the card went
            step = self._act(str(box), topic, *why)
            step.hand = hand
            yield step
        if self._cards != SIMULATED:
            move = yield from self._real(move, box, why, topic)
        self._play(move)

    def _real(self, move: Move, box: int, why: list[Phrase], topic: Phrase | None = None) -> Generator[Step, str, Move]:
        prompts = {SHOE: say("Draw the card from the shoe"), CAMERA: say("Deal the next card, face up")}
        step = self._card_step(box, prompts.get(self._cards) or say("Draw the card, and key it"))
        if self._cards == CAMERA:
            step.skill, step.topic = "dealing", topic or place_name(BANK)
            step.why = [*why, say("Move the card there before you go on.")]
        elif why:
            step.about = [place_name(box)]
        return move._replace(name=(yield step).split()[0])

    def _card_step(self, box: int, prompt: Phrase) -> Step:
        return Step("", prompt, prompt, "card", str(box), (), self._scene)

    def _act(self, answer: str, topic: Phrase, *why: Phrase, prompt: Phrase | None = None) -> Step:
        rules = self._game.rules
        absent = {"peek": not rules.hole_card, "turn": not rules.hole_card, "insurance": rules.insurance == "none"}
        choices = {key: label for key, label in _ACTIONS.items() if not absent.get(key)}
        return Step("dealing", topic, prompt or say("What next?"), "place", answer, why, self._scene, choices)
