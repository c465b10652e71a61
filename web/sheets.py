"""The sheets that open over the dealer's screen. Each is a numbered list or a pad, so the keypad can work them all."""

import inspect
from dataclasses import dataclass, field
from itertools import combinations

from kiosk.game.cards import UNSEEN
from kiosk.game.house_rules import house_rules
from kiosk.game.phrase import Illegal
from kiosk.game.script import box_of
from kiosk.game.side_bets import FAMILY, TITLES
from kiosk.table.irregularities import BY_GROUP, GROUPS, IRREGULARITIES
from kiosk.table.payouts import Payout
from kiosk.table.state import State
from kiosk.table.view import BoxView, CardView, HandView, View
from web.language import Language


@dataclass(frozen=True)
class Option:
    label: str
    key: str = ""  # pressed first, if there is one
    sheet: str = ""  # opened next; without one the sheet closes
    action: str = ""  # for the page itself
    card: str = ""
    on: bool | None = None


@dataclass(frozen=True)
class Sheet:
    title: str
    options: list[Option] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pad: str = ""  # amount, card, code or reason
    key: str = ""  # what the pad presses, with {} for what was entered
    payout: Payout | None = None


def offers(view: View, _: Language) -> list[Option]:
    """What is legal only now and then."""
    options = {
        "INSURE": Option(_("INSURANCE"), sheet="insurance"),
        "PEEK": Option(_("PEEK"), "PEEK"),
        "SURRENDER": Option(_("SURRENDER"), "SURRENDER"),
        "CARD ??": Option(_("HOLE CARD DOWN"), "CARD ??"),
        "CONFIRM LATE": Option(_("DEAL WAS RIGHT"), "CONFIRM LATE"),
        "BURN": Option(_("BURN IT"), "BURN"),
        "KEEP": Option(_("KEEP FOR NEXT"), "KEEP"),
        "SHUFFLE": Option(_("SHUFFLE"), "SHUFFLE"),
        "REPEAT": Option(_("SAME STAKES"), "REPEAT"),
    }
    return [option for key, option in options.items() if key in view.keys]


class Sheets:
    """A sheet's path is a method's name after `sheet_`, then its arguments."""

    def __init__(self, view: View, state: State, language: Language) -> None:
        self.view, self.state, self._ = view, state, language

    def open(self, path: str) -> Sheet | None:
        name, *arguments = path.split("/")
        method = getattr(self, f"sheet_{name}", None)
        if method is None or len(inspect.signature(method).parameters) != len(arguments):
            return None
        try:
            sheet: Sheet = method(*arguments)
        except (LookupError, ValueError, StopIteration, Illegal):  # what it was about has left the table
            return None
        return sheet

    def sheet_menu(self) -> Sheet:
        _ = self._
        options = [
            Option(_("Call the floor"), "FLOOR"),
            Option(_("Stakes"), sheet="stakes"),
            Option(_("Results and what was paid"), sheet="results"),
            Option(_("Boxes in play"), sheet="boxes"),
            Option(_("Correct a card"), sheet="cards"),
            Option(_("Something went wrong"), sheet="irregularities"),
            Option(_("Shuffle, burn, cut card"), sheet="shoe"),
            Option(_("Double for less, back bettors"), sheet="raises"),
            Option(_("Dealer, rules, language"), sheet="shift"),
        ]
        return Sheet(_("Menu"), options)

    def sheet_offers(self) -> Sheet:
        return Sheet(self._("On offer now"), offers(self.view, self._))

    def sheet_shoe(self) -> Sheet:
        _ = self._
        options = [
            Option(_("New shoe, shuffled"), "SHUFFLE"),
            Option(_("The cut card is out"), "CUT"),
            Option(_("Burn the next card"), "BURN"),
        ]
        return Sheet(_("Shuffle, burn, cut card"), options)

    # The shift

    def sheet_shift(self) -> Sheet:
        _ = self._
        options = [
            Option(_("Hand over to another dealer"), sheet="handover"),
            Option(_("House rules"), sheet="rules"),
            Option("English" if _.code == "fr" else "Français", action="language"),
            Option(_("Sign out"), action="sign-out"),
        ]
        return Sheet(self.view.dealer or _("No dealer signed in"), options)

    def sheet_handover(self) -> Sheet:
        return Sheet(self._("Hand over to another dealer"), pad="code")

    def sheet_rules(self) -> Sheet:
        return Sheet(self._("House rules"), notes=list(map(self._, house_rules(self.state.rules))))

    def sheet_reason(self) -> Sheet:
        _ = self._
        reasons = [_("Misread card"), _("Dealer's error"), _("Misdeal"), _("Player's dispute"), _("Bet accepted")]
        return Sheet(_("The floor must approve"), [Option(reason, action="reason") for reason in reasons], pad="reason")

    def sheet_approve(self) -> Sheet:
        return Sheet(self._("The floor must approve"), pad="code")

    # Money

    def _box(self, who: str) -> BoxView:
        return next(box for box in self.view.boxes if box.box == box_of(who))

    def _place(self, box: int) -> str:
        return self._("Box {box}", box=box)

    def sheet_stakes(self) -> Sheet:
        options = [Option(self._place(box.box), sheet=f"stake/{box.box}a") for box in self.view.boxes]
        repeat = [Option(self._("Same stakes as last round"), "REPEAT")] if "REPEAT" in self.view.keys else []
        return Sheet(self._("Stakes"), options + repeat)

    def sheet_stake(self, who: str) -> Sheet:
        _, box, rules = self._, self._box(who), self.state.rules
        others = [f"{box.box}{letter}" for letter in "abc"[: rules.bettors_per_box]]
        options = [Option(_("Bettor {who}", who=other), sheet=f"stake/{other}") for other in others if other != who]
        options += [Option(_("Side bets"), sheet=f"sides/{who}")] if rules.side_bets else []
        options += [Option(_("Plays, stake not recorded"), f"STAKE {who}")]
        if who[-1] != "a" and who in box.stakes:
            options += [Option(_("Take this bet off"), f"STAKE {who} OFF")]
        elif who[-1] == "a" and box.playing:
            options += [Option(_("Box is empty"), self._toggled(box.box))]
        return Sheet(_("Stake of {who}", who=who), options, pad="amount", key=f"STAKE {who} {{}}")

    def sheet_sides(self, who: str) -> Sheet:
        placed = self._box(who).side_bets.get(who, {})
        names = [name for name, family in FAMILY.items() if family in self.state.rules.side_bets]
        options = [Option(TITLES[name], sheet=f"side/{who}/{name}", on=name in placed) for name in names]
        return Sheet(self._("Side bets of {who}", who=who), options)

    def sheet_side(self, who: str, name: str) -> Sheet:
        placed = name in self._box(who).side_bets.get(who, {})
        options = [Option(self._("Take this bet off"), f"SIDE {who} {name} OFF")] if placed else []
        return Sheet(f"{TITLES[name]}, {who}", options, pad="amount", key=f"SIDE {who} {name} {{}}")

    def sheet_insurance(self) -> Sheet:
        covers = [cover for box in self.view.boxes for cover in box.covers if cover.may_insure or cover.even_money]
        options = [Option(self._("Bettor {who}", who=cover.who), sheet=f"cover/{cover.who}") for cover in covers]
        return Sheet(self._("Insurance"), options)

    def sheet_cover(self, who: str) -> Sheet:
        _, cover = self._, next(cover for cover in self._box(who).covers if cover.who == who)
        options = []
        if cover.may_insure:
            most = _("Insure for {most}", most=cover.amount) if cover.amount else _("Insure for half the stake")
            options += [Option(most, f"INSURE {who}")]
            if self.state.rules.insurance == "up_to_half":
                options += [Option(_("Insure for less"), sheet=f"insure/{who}")]
        options += [Option(_("Even money"), f"EVEN_MONEY {who}")] if cover.even_money else []
        return Sheet(_("Insurance of {who}", who=who), options)

    def sheet_insure(self, who: str) -> Sheet:
        return Sheet(self._("Insurance of {who}", who=who), pad="amount", key=f"INSURE {who} {{}}")

    def sheet_raises(self) -> Sheet:
        _, options = self._, []
        for verb in ("double", "split"):
            if verb.upper() not in self.view.keys:
                continue
            backs = self.state.follower.deciding(verb)[0].bettors[1:]
            for out in [names for size in range(3) for names in combinations(backs, size)]:
                who, without = ", ".join(out), f" without {' '.join(out)}" if out else ""
                if out:
                    label = (
                        _("Double without {who}", who=who) if verb == "double" else _("Split without {who}", who=who)
                    )
                    options.append(Option(label, verb.upper() + without))
                if verb == "double" and self.state.rules.double_for_less:
                    label = _("Double for less, without {who}", who=who) if out else _("Double for less")
                    options.append(Option(label, sheet=f"less/{'+'.join(out) or 'all'}"))
        return Sheet(_("Double for less, back bettors"), options)

    def sheet_less(self, out: str) -> Sheet:
        without = "" if out == "all" else f" without {out.replace('+', ' ')}"
        return Sheet(self._("Double for less"), pad="amount", key=f"DOUBLE for {{}}{without}")

    def sheet_results(self) -> Sheet:
        payouts = [payout for box in self.view.boxes for payout in box.payouts]
        options = [Option(self._("Bettor {who}", who=payout.who), sheet=f"result/{payout.who}") for payout in payouts]
        return Sheet(self._("Results and what was paid"), options)

    def sheet_result(self, who: str) -> Sheet:
        _, payout = self._, next(payout for payout in self._box(who).payouts if payout.who == who)
        if payout.amount is None:
            return self.sheet_sum(who)
        options = [Option(_("Change the stake"), sheet=f"sum/{who}")]
        if self.view.settled:
            as_due = [] if payout.net is None else [Option(_("Settled as shown"), f"PAID {who} {payout.net}")]
            paid = Option(_("I paid another amount in all"), sheet=f"paid/{who}/+")
            options = [*as_due, paid, Option(_("I took another amount in all"), sheet=f"paid/{who}/-"), *options]
        return Sheet(_("Bettor {who}", who=who), options, payout=payout)

    def sheet_sum(self, who: str) -> Sheet:
        key = "SUM" if self.view.settled else "STAKE"
        return Sheet(self._("Stake of {who}", who=who), pad="amount", key=f"{key} {who} {{}}")

    def sheet_paid(self, who: str, sign: str) -> Sheet:
        title = self._("Taken from {who} in all", who=who) if sign == "-" else self._("Paid to {who} in all", who=who)
        return Sheet(title, pad="amount", key=f"PAID {who} {sign}{{}}")

    # Corrections

    def _toggled(self, box: int) -> str:
        return " ".join(["BOXES", *(str(each.box) for each in self.view.boxes if each.playing != (each.box == box))])

    def sheet_boxes(self) -> Sheet:
        options = [Option(self._place(b.box), self._toggled(b.box), "boxes", on=b.playing) for b in self.view.boxes]
        return Sheet(self._("Boxes in play"), options)

    def sheet_card(self) -> Sheet:
        return Sheet(self._("Key a card"), [Option(self._("Face down"), "CARD ??")], pad="card", key="CARD {}")

    def _piles(self) -> dict[str, tuple[str, list[CardView]]]:
        def cards(hands: list[HandView]) -> list[CardView]:
            return [] if self.view.settled else [card for hand in hands for card in hand.cards]

        piles = {str(box.box): (self._place(box.box), cards(box.hands)) for box in self.view.boxes}
        return piles | {
            "bank": (self._("Bank"), cards([self.view.bank])),
            "unplaced": (self._("Unplaced"), self.view.unplaced),
        }

    def sheet_cards(self) -> Sheet:
        _ = self._
        if self.view.settled:
            return Sheet(_("Correct a card"), [Option(_("Reopen the last round"), "REOPEN")])
        return Sheet(
            _("Correct a card"), [Option(name, sheet=f"pile/{at}") for at, (name, _c) in self._piles().items()]
        )

    def sheet_pile(self, at: str) -> Sheet:
        name, cards = self._piles()[at]
        return Sheet(name, [Option("", sheet=f"fix/{card.entry}", card=card.card) for card in cards])

    def sheet_fix(self, entry: str) -> Sheet:
        _ = self._
        card = next(card for _n, cards in self._piles().values() for card in cards if card.entry == int(entry))
        options = [
            Option(_("Move it to another hand"), sheet=f"move/{card.entry}"),
            Option(_("A card was missed just before it"), sheet=f"before/{card.entry}"),
            Option(_("Its face is wrong") if card.card != UNSEEN else _("Key its face"), sheet=f"replace/{card.entry}"),
            Option(_("Burn it"), f"MOVE {card.entry} burn"),
        ]
        return Sheet(_("Correct a card"), options)

    def sheet_move(self, entry: str) -> Sheet:
        _, boxes = self._, self.view.boxes
        options = [Option(self._place(box.box), f"MOVE {entry} {box.box}") for box in boxes]
        options += [Option(_("Bank"), f"MOVE {entry} bank")]
        options += [
            Option(_("Box {box}, hand {hand}", box=box.box, hand=hand), f"MOVE {entry} {box.box}.{hand}")
            for box in boxes
            if len(box.hands) > 1
            for hand in range(1, len(box.hands) + 1)
        ]
        return Sheet(_("Move it to another hand"), options)

    def sheet_before(self, entry: str) -> Sheet:
        down = Option(self._("Face down"), f"CARD ?? BEFORE {entry}")
        return Sheet(self._("The card that was missed"), [down], pad="card", key=f"CARD {{}} BEFORE {entry}")

    def sheet_replace(self, entry: str) -> Sheet:
        return Sheet(self._("The card on the felt"), pad="card", key=f"REPLACE {entry} {{}}")

    def sheet_dead(self) -> Sheet:
        options = [Option(self._place(box.box), f"DEAD {box.box}") for box in self.view.boxes]
        return Sheet(self._("Declare a hand dead"), options)

    def sheet_irregularities(self) -> Sheet:
        _ = self._
        options = [Option(_(title), sheet=f"group/{group}") for group, title in GROUPS.items()]
        options += [Option(_("Void the round"), "VOID"), Option(_("Reopen the last round"), "REOPEN")]
        return Sheet(_("Something went wrong"), options)

    def sheet_group(self, group: str) -> Sheet:
        options = [
            Option(self._(each.title), f"DECLARE {code}", f"remedy/{code}") for code, each in BY_GROUP[group].items()
        ]
        return Sheet(self._(GROUPS[group]), options)

    def sheet_remedy(self, code: str) -> Sheet:
        _, found = self._, IRREGULARITIES[code]
        ways = {
            "boxes": Option(_("Boxes in play"), sheet="boxes"),
            "cards": Option(_("Correct a card"), sheet="cards"),
            "card": Option(_("Key a card"), sheet="card"),
            "dead": Option(_("Declare a hand dead"), sheet="dead"),
            "stakes": Option(_("Stakes"), sheet="stakes"),
            "BURN": Option(_("Burn the card"), "BURN"),
            "KEEP": Option(_("Keep it for the next round"), "KEEP"),
            "VOID": Option(_("Void the round"), "VOID"),
        }
        options = [*(ways[way] for way in found.ways_out), Option(_("Play on"))]
        return Sheet(_(found.title), options, [_(found.remedy), _("This is the usual remedy. The floor decides.")])
