import pytest

from kiosk.game.round import Phase, Round
from kiosk.game.script import Move
from kiosk.game.strategy import decide
from tests.support import rules_with

# Against 2 to ace: S17, a peek, doubling after a split, late surrender.
CHART = {
    "53": "HHHHHHHHHH",
    "54": "HDDDDHHHHH",
    "55": "DDDDDDDDHH",
    "65": "DDDDDDDDDH",
    "T2": "HHSSSHHHHH",
    "T4": "SSSSSHHHHH",
    "T5": "SSSSSHHHRH",
    "T6": "SSSSSHHRRR",
    "T7": "SSSSSSSSSS",
    "TT": "SSSSSSSSSS",
    "A2": "HHHDDHHHHH",
    "A5": "HHDDDHHHHH",
    "A6": "HDDDDHHHHH",
    "A7": "SDDDDSSHHH",
    "A8": "SSSSSSSSSS",
    "22": "PPPPPPHHHH",
    "44": "HHHPPHHHHH",
    "66": "PPPPPHHHHH",
    "77": "PPPPPPHHHH",
    "88": "PPPPPPPPPP",
    "99": "PPPPPSPPSS",
    "AA": "PPPPPPPPPP",
}
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}


def row(rules, ranks):
    letters = ""
    for up in "23456789TA":
        round = Round(rules)
        round.play(Move("bet", "1a"))
        for card in [ranks[0] + "S", up + "H", ranks[1] + "D", *["5C"] * rules.hole_card]:
            round.play(Move("card", name=card))
        if round.phase is Phase.PEEK:
            round.play(Move("peek"))
        letters += LETTERS[decide(round, round.turn)]
    return letters


def test_the_chart():
    rules = rules_with("las-vegas", "dealer_hits_soft_17 = false")
    assert {ranks: row(rules, ranks) for ranks in CHART} == CHART


@pytest.mark.parametrize(
    ("preset", "settings", "ranks", "letters"),
    [
        ("las-vegas", "", "65", "DDDDDDDDDD"),
        ("las-vegas", "", "A7", "DDDDDSSHHH"),
        ("las-vegas", "", "88", "PPPPPPPPPR"),
        ("las-vegas", "", "T7", "SSSSSSSSSR"),
        ("france", "", "65", "DDDDDDDDHH"),
        ("france", "", "88", "PPPPPPPPHH"),
        ("france", "", "AA", "PPPPPPPPPH"),
        ("france", 'surrender = "early_except_ace"', "77", "PPPPPPHHRH"),
        ("france", 'surrender = "early"', "33", "PPPPPPHHHR"),
        ("france", "double_after_split = false", "22", "HHPPPPHHHH"),
        ("classic", "", "A7", "SSSSSSSHHH"),
    ],
)
def test_other_rules_change_the_chart(preset, settings, ranks, letters):
    assert row(rules_with(preset, settings), ranks) == letters
