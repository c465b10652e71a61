"""The menu, which leads to every other sheet, and those about the shoe and the shift."""

from kiosk.game.house_rules import house_rules
from kiosk.views.view import View
from web.language import Language
from web.table.sheets.corrections import CorrectionSheets
from web.table.sheets.money import MoneySheets, along, if_bet
from web.table.sheets.sheet import Option, Sheet


def offers(view: View, _: Language) -> list[Option]:
    """What is legal only now and then."""
    options = {
        "INSURE": Option(_("INSURANCE"), sheet="insurance"),
        "PEEK": Option(_("PEEK"), "PEEK"),
        "PEEK NONE": Option(_("NO BLACKJACK"), "PEEK NONE"),
        "PEEK BLACKJACK": Option(_("BLACKJACK"), sheet="hole"),
        "SURRENDER": Option(_("SURRENDER"), "SURRENDER"),
        "RESCUE": Option(_("RESCUE"), "RESCUE"),
        "CARD ??": Option(_("HOLE CARD DOWN"), "CARD ??"),
        "CONFIRM LATE": Option(_("DEAL WAS RIGHT"), "CONFIRM LATE"),
        "BURN": Option(_("BURN IT"), "BURN"),
        "KEEP": Option(_("KEEP FOR NEXT"), "KEEP"),
        "SHUFFLE": Option(_("SHUFFLE"), "SHUFFLE"),
        "REPEAT": Option(_("SAME STAKES"), "REPEAT"),
    }
    wins = [Option(if_bet(win, _), sheet=f"who/{win.bet}") for win in view.bank_wins]
    gifts = [Option(along(key, _), f"{key} with {who}") for key, who in view.gifts.items()]
    return [option for key, option in options.items() if key in view.keys] + gifts + wins


class Menu(MoneySheets, CorrectionSheets):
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
            Option(
                _("Dealer, rules, table card") if self.config.table_card else _("Dealer, rules, language"),
                sheet="shift",
            ),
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

    def sheet_shift(self) -> Sheet:
        _ = self._
        options = [
            Option(_("Hand over to another dealer"), sheet="handover"),
            Option(_("House rules"), sheet="rules"),
            Option("English" if _.code == "fr" else "Français", action="language"),
            Option(_("Sign out"), action="sign-out"),
        ]
        options += [Option(_("Table card"), action="card")] if self.config.table_card else []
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
