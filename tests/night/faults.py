"""Which faults strike a round, and when."""

from tests.night import kiosk as kiosks
from tests.night import shoe

MISREADS = ("camera misreads", "camera unsure", "glare")
TAPS = ("double tap", "request repeated")
SLIPS = ("box key by mistake", "SPLIT by mistake", "DOUBLE by mistake", "UNDO by mistake", "PAY by mistake")
ANYWHERE = (*shoe.FAULTS, *kiosks.SPELLS, *kiosks.MOMENTS, *TAPS, *SLIPS, "card drawn and discarded")
CAMERA_ONLY = ("camera lost", "frames dropped", "arm over a zone")
CHIPS_ONLY = ("chip camera lost", "hand over a spot", "stack unsure")
RESTAKES = ("stake keyed late", "stake keyed wrong, then changed")
WITH_CAMERA = (
    *MISREADS,
    "camera misses a card",
    "camera counts a card twice",
    "phone on the felt",
    "card laid on the wrong box",
)


def choose(dice, dealt, witnesses):
    """By the move before which each strikes. One beyond the last is while paying, and two is the sweep."""
    moves, rules = dealt.moves, dealt.round.rules
    cards = [at for at, move in enumerate(moves) if move.verb == "card"]
    end, plan, has_camera = len(moves), {}, "camera" in witnesses

    def where(*verbs):
        return [at for at, move in enumerate(moves) if move.verb in verbs]

    absent = (*CAMERA_ONLY * (not has_camera), *CHIPS_ONLY * ("chips" not in witnesses))
    chances = {fault: cards for fault in (*ANYWHERE, "stack unsure") if fault not in absent}
    chances |= {fault: [*cards, end, end + 1] for fault in chances if fault in kiosks.SPELLS}
    chances |= {
        "bank overdraws": [end],
        "CHECK ignored": [end],
        "SHUFFLE not keyed": where("shuffle") * bool(rules.burn_cards),
        "insurance not keyed": where("insure", "even_money"),
        "bank stops short": cards[-1:] * (len(dealt.round.bank.cards) > 2),
    }
    if "chips" not in witnesses and moves[bet := where("bet")[0]].amount:
        chances |= dict.fromkeys(RESTAKES, tuple(at for at in cards if at > bet)[1:3])
    if has_camera:
        chances |= dict.fromkeys(WITH_CAMERA, cards)
        chances |= {"double laid straight": [at + 1 for at in where("double")], "hit laid crosswise": cards[5:]}
    else:
        chances |= {"key forgotten": cards + where("double", "split"), "BANK and PAY forgotten": [end]}
        chances |= {"CONFIRM without counting": cards[:1] * rules.hole_card}
    chances = {fault: places for fault, places in chances.items() if places}
    at = None
    for _ in range(dice.choice([1] * 6 + [2] * 3 + [3])):
        fault = dice.choice(list(chances))
        # Half the time a second fault strikes where the first did, which is where two witnesses can both fail.
        at = at if at in chances[fault] and dice.random() < 0.5 else dice.choice(chances[fault])
        plan.setdefault(at, []).append(fault)
    return plan
