"""The rules in force, written out for players, so that the sign can never differ from the game."""

from kiosk.game import bonuses
from kiosk.game.rules import Rules
from kiosk.game.side_bets.odds import on_the_sign
from kiosk.phrase import Phrase, say

_TAKES = {
    "all": say("A bank blackjack takes all stakes, doubles and splits included"),
    "original": say("A bank blackjack takes the opening stake only"),
    "obbo": say("A bank blackjack takes bust hands, and the opening stake of each other hand"),
    "bb_plus_one": say("A bank blackjack takes bust hands and one opening stake"),
}
_SURRENDER = {
    "none": say("No surrender"),
    "late": say("Surrender for half the stake, unless the bank has a blackjack"),
    "early": say("Surrender for half the stake"),
    "early_except_ace": say("Surrender for half the stake, except against an ace"),
}
_INSURANCE = {
    "up_to_half": say("Insurance of up to half the stake pays 2:1"),
    "exactly_half": say("Insurance of half the stake pays 2:1"),
    "none": say("No insurance"),
}


def soft_17_rule(rules: Rules) -> Phrase:
    return say("The bank draws on soft 17") if rules.dealer_hits_soft_17 else say("The bank stands on all 17s")


def rounding_rule(rules: Rules) -> Phrase:
    if rules.rounding == "player":
        return say("Payouts are rounded up to {chip}", chip=rules.smallest_chip)
    return say("Payouts are rounded down to {chip}", chip=rules.smallest_chip)


def house_rules(rules: Rules) -> list[Phrase]:
    splits = rules.max_hands > 1
    lines = [
        say("Blackjack pays {odds}", odds=rules.blackjack_pays),
        soft_17_rule(rules),
        say("Decks: {decks}, shuffled continuously", decks=rules.decks)
        if rules.continuous_shuffler
        else say("Decks: {decks}", decks=rules.decks),
        rules.cards_per_deck == 48 and say("Decks of 48 cards, with no pip tens"),
        rules.dealer_22_pushes and say("A bank total of 22 is a push"),
        rules.player_21_wins and say("A player's 21 always wins, and a blackjack beats the bank's"),
        rules.charlie and say("{count} cards that have not bust win 1:1", count=rules.charlie),
        rules.charlie and splits and not rules.charlie_after_split and say("No Charlie after a split"),
        rules.charlie
        and not (rules.charlie_beats_blackjack or rules.hole_card)
        and say("A Charlie loses to a bank blackjack"),
        say("The dealer peeks under an ace or a ten") if rules.hole_card else _TAKES[rules.dealer_blackjack_takes],
        not rules.hole_card
        and rules.hold_blackjack_against == "ace"
        and say("Blackjack is paid at once against a ten"),
        _doubling(rules),
        rules.double_ace_counts_one and say("An ace that is doubled on counts 1"),
        rules.free_double and say("Free double on a two-card hard 9, 10 or 11"),
        rules.rescue and say("Rescue a double for one opening stake"),
        rules.double_for_less and say("You may double for less"),
        _splitting(rules),
        splits and rules.free_split and say("Free split of any pair but ten-values"),
        splits and (say("Double after a split") if rules.double_after_split else say("No double after a split")),
        rules.max_hands > 2 and (say("Aces may be split again") if rules.resplit_aces else say("Aces are split once")),
        splits and not rules.hit_split_aces and say("Split aces get one card each"),
        _SURRENDER[rules.surrender],
        _INSURANCE[rules.insurance],
        rules.offers_even_money and say("Even money on a blackjack against an ace"),
        rules.bettors_per_box > 1
        and say("Up to {most} bettors a box; the seated one decides", most=rules.bettors_per_box),
        *(
            say("{bet}: {least} to {most}", bet=rules.side_bet(bet).title, least=least, most=most)
            for bet, (least, most) in rules.side_limits.items()
            if bet in rules.side_bets
        ),
        rules.side_bets and rules.side_payout_cap and say("A side bet wins {cap} at most", cap=rules.side_payout_cap),
        rounding_rule(rules),
    ]
    return [line for line in lines if isinstance(line, Phrase)]


def _doubling(rules: Rules) -> Phrase:
    if rules.double_on == "any":
        return say("Double on any number of cards") if rules.double_any_cards else say("Double on any two cards")
    totals = {"lowest": rules.double_on.partition("-")[0]}
    if rules.double_any_cards:
        return say("Double on {lowest} to 11, with any number of cards", **totals)
    if rules.double_ace_counts_one:
        return say("Double on {lowest} to 11", **totals)
    if rules.double_on == "9-11":
        return say("Double on 9, 10 or 11, with no ace")
    return say("Double on 10 or 11, with no ace")


def _splitting(rules: Rules) -> Phrase:
    if rules.max_hands == 1:
        return say("No splitting")
    if rules.split_equal_ranks_only:
        return say("Split equal ranks to {most} hands", most=rules.max_hands)
    return say("Split equal values to {most} hands", most=rules.max_hands)


def pay_tables(rules: Rules) -> list[tuple[Phrase, list[tuple[Phrase, Phrase]]]]:
    """The bonuses and each side bet on offer: a title, and lines with what they pay."""
    tables = [(say("Bonuses"), lines)] if (lines := bonuses.pay_table(rules)) else []
    for bet in map(rules.side_bet, dict.fromkeys(rules.side_bets)):
        if lines := [(line.name, on_the_sign(line.odds)) for line in bet.offered_lines]:
            adds = bet.add or bet.cards == "each+up"
            tables.append(
                (say("{name} (wins add up)", name=bet.title) if adds else say("{name}", name=bet.title), lines)
            )
    return tables
