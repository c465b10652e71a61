"""Stakes, insurance, raises and what was paid."""

from itertools import combinations

from kiosk.game.hand import FOR_DEALER
from kiosk.views.payouts import SideWin
from kiosk.views.prompts import had_stakes
from web.language import Language
from web.table.sheets.sheet import Option, Sheet, Sheets


def if_bet(win: SideWin, _: Language) -> str:
    return _("{bet} {odds}, if bet", bet=win.title, odds=win.odds)


def along(key: str, _: Language) -> str:
    return _("DOUBLE, DEALER'S BET TOO") if key == "DOUBLE" else _("SPLIT, DEALER'S BET TOO")


class MoneySheets(Sheets):
    def sheet_stakes(self) -> Sheet:
        options = [Option(self._place(box.box), sheet=f"stake/{box.box}a") for box in self.view.boxes]
        repeat = [Option(self._("Same stakes as last round"), "REPEAT")] if had_stakes(self.state) else []
        return Sheet(self._("Stakes"), options + repeat)

    def sheet_stake(self, who: str) -> Sheet:
        _, box, rules = self._, self._box(who), self.state.rules
        others = [f"{box.box}{letter}" for letter in "abc"[: rules.bettors_per_box]]
        options = [Option(_("Bettor {who}", who=other), sheet=f"stake/{other}") for other in others if other != who]
        if (gift := f"{box.box}{FOR_DEALER}") != who:
            options += [Option(_("Bet for the dealer"), sheet=f"stake/{gift}", on=gift in box.stakes)]
        options += [Option(_("Side bets"), sheet=f"sides/{who}")] if rules.side_bets else []
        if (player := box.players.get(who)) or (self.config.ratings and who != gift):
            options += [
                Option(_("Player {number}", number=player) if player else _("Player's number"), sheet=f"player/{who}")
            ]
        options += [Option(_("Plays, stake not recorded"), f"STAKE {who}")]
        if (least := self.state.old_minimum) and not box.minimum:
            options += [Option(_("Keep the old minimum of {least}", least=least), f"MINIMUM {box.box}", f"stake/{who}")]
        if who[-1] != "a" and who in box.stakes:
            options += [Option(_("Take this bet off"), f"STAKE {who} OFF")]
        elif who[-1] == "a" and box.playing:
            options += [Option(_("Box is empty"), self._toggled(box.box))]
        title = _("Bet for the dealer, {who}", who=who) if who == gift else _("Stake of {who}", who=who)
        return Sheet(title, options, pad="amount", key=f"STAKE {who} {{}}")

    def sheet_player(self, who: str) -> Sheet:
        _, player = self._, self._box(who).players.get(who)
        options = [Option(_("Player {number} has left", number=player), f"PLAYER {who} OFF")] if player else []
        title, notes = _("Player at {who}", who=who), [_("Swipe the loyalty card, or key its number.")]
        return Sheet(title, options, notes, pad="number", key=f"PLAYER {who} {{}}")

    def sheet_sides(self, who: str) -> Sheet:
        placed = self._box(who).side_bets.get(who, {})
        offered = self.state.rules.offered.items()
        options = [Option(bet.title, sheet=f"side/{who}/{name}", on=name in placed) for name, bet in offered]
        return Sheet(self._("Side bets of {who}", who=who), options)

    def sheet_side(self, who: str, name: str) -> Sheet:
        placed = name in self._box(who).side_bets.get(who, {})
        options = [Option(self._("Take this bet off"), f"SIDE {who} {name} OFF")] if placed else []
        return Sheet(
            f"{self.state.rules.offered[name].title}, {who}", options, pad="amount", key=f"SIDE {who} {name} {{}}"
        )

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
            backs = [who for who in self.state.follower.deciding(verb)[0].bettors[1:] if who[-1] != FOR_DEALER]
            gift = self.view.gifts.get(verb.upper())
            for out in [names for size in range(3) for names in combinations(backs, size)]:
                who, without = ", ".join(out), f" without {' '.join(out)}" if out else ""
                if out:
                    label = (
                        _("Double without {who}", who=who) if verb == "double" else _("Split without {who}", who=who)
                    )
                    options.append(Option(label, verb.upper() + without))
                if gift:
                    label = f"{label} + {gift}" if out else along(verb.upper(), _)
                    options.append(Option(label, f"{verb.upper()} with {gift}{without}"))
                if verb == "double" and self.state.rules.double_for_less and "DOUBLE" not in self.view.free_keys:
                    label = _("Double for less, without {who}", who=who) if out else _("Double for less")
                    options.append(Option(label, sheet=f"less/{'+'.join(out) or 'all'}"))
        return Sheet(_("Double for less, back bettors"), options)

    def sheet_less(self, out: str) -> Sheet:
        without = "" if out == "all" else f" without {out.replace('+', ' ')}"
        return Sheet(self._("Double for less"), pad="amount", key=f"DOUBLE for {{}}{without}")

    def sheet_results(self) -> Sheet:
        payouts = [payout for box in self.view.boxes for payout in box.payouts]
        options = [Option(self._("Bettor {who}", who=payout.who), sheet=f"result/{payout.who}") for payout in payouts]
        options += [
            Option(f"{win.who}: {if_bet(win, self._)}", sheet=f"won/{win.who}/{win.bet}")
            for box in self.view.boxes
            for win in box.side_wins
            if win.amount is None
        ]
        return Sheet(self._("Results and what was paid"), options)

    def sheet_result(self, who: str) -> Sheet:
        _, payout = self._, next(payout for payout in self._box(who).payouts if payout.who == who)
        if payout.held:
            options = [
                Option(_("The floor approves"), f"APPROVE {who}"),
                Option(_("Change the stake"), sheet=f"sum/{who}"),
            ]
            return Sheet(_("Bettor {who}", who=who), options, payout=payout)
        if payout.amount is None and not any(ratio.floor for ratio in payout.ratios):
            return self.sheet_sum(who)
        options = [Option(_("Change the stake"), sheet=f"sum/{who}")]
        if self.view.settled:
            as_due = [] if payout.net is None else [Option(_("Settled as shown"), f"PAID {who} {payout.net}")]
            paid = Option(_("I paid another amount in all"), sheet=f"paid/{who}/+")
            options = [*as_due, paid, Option(_("I took another amount in all"), sheet=f"paid/{who}/-"), *options]
        return Sheet(_("Bettor {who}", who=who), options, payout=payout)

    def sheet_sum(self, who: str) -> Sheet:
        return Sheet(self._("Stake of {who}", who=who), pad="amount", key=f"SUM {who} {{}}")

    def sheet_who(self, name: str) -> Sheet:
        bettors = [who for box in self.view.boxes for hand in box.hands[:1] for who in hand.bettors]
        options = [Option(self._("Bettor {who}", who=who), sheet=f"won/{who}/{name}") for who in bettors]
        return Sheet(self._title(name), options)

    def sheet_won(self, who: str, name: str) -> Sheet:
        others = [other for other in self._box(who).hands[0].bettors if other != who]
        options = [Option(self._("Bettor {who}", who=other), sheet=f"won/{other}/{name}") for other in others]
        return Sheet(f"{self._title(name)}, {who}", options, pad="amount", key=f"SUM {who} {name} {{}}")

    def _title(self, name: str) -> str:
        """Under the rules of the round on the screen, which may have changed since."""
        shown = self.state.on_show
        return (shown.opening.rules if shown else self.state.rules).offered[name].title

    def sheet_paid(self, who: str, sign: str) -> Sheet:
        title = self._("Taken from {who} in all", who=who) if sign == "-" else self._("Paid to {who} in all", who=who)
        return Sheet(title, pad="amount", key=f"PAID {who} {sign}{{}}")
