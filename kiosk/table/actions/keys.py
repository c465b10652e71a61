"""The dealer's keys: what each is called, and what it does."""

from kiosk.accounts.ratings import parse_player
from kiosk.following.card import BURN, parse_place
from kiosk.game.cards import parse_card
from kiosk.game.money import parse_amount
from kiosk.game.script import Move, parse_line, parse_who
from kiosk.journal import entries as e
from kiosk.phrase import Malformed, quoted, say
from kiosk.table import lifecycle
from kiosk.table.actions import referee, settled, stakes
from kiosk.table.actions.irregularities import IRREGULARITIES
from kiosk.table.draft import Draft

# These name what they apply to, so a card that came meanwhile does not change their meaning.
_FOR_THE_WHOLE_ROUND = frozenset(
    {"stake", "side", "repeat", "sum", "paid", "insure", "even_money", "boxes", "approve", "minimum", "player"}
    | {"floor", "cut", "declare", "move", "replace", "dead", "void", "reopen"}
)


def is_stale(key: str, made_on: str, stamp: str) -> bool:
    if key.lower().partition(" ")[0] in _FOR_THE_WHOLE_ROUND:
        return made_on.partition(".")[0] != stamp.partition(".")[0]
    return made_on != stamp


def press(draft: Draft, key: str) -> None:
    words = key.lower().split()
    match words:
        case ["pay"]:
            _pay(draft)
        case ["undo"]:
            referee.undo(draft)
        case ["floor"]:
            last = draft.state.last if draft.state.between_rounds else None  # whose payouts are still on the screen
            draft.alert("floor", say("The floor is called"), last.number if last else None)
            if draft.follower.begun:
                draft.gap("floor")
        case ["shuffle"]:
            lifecycle.meet(draft, "shuffle")  # else the burn cards would be dealt to a round that had no PAY
            draft.play(e.ShuffleKeyed("SHUFFLE", draft.state.rules.burn_cards))
        case ["confirm", "late"]:
            draft.play(e.KeyPressed("CONFIRM LATE"))
            draft.need_floor("correction", say("Turn up a deal whose count is wrong"))
        case ["confirm"]:
            draft.play(e.KeyPressed("CONFIRM", tuple(each.id for each in draft.follower.disagreements)))
        case ["peek"] | ["peek", "none"] | ["cut"]:
            draft.play(e.KeyPressed(" ".join(words).upper()))
        case ["double" | "split" | "surrender" | "rescue" | "insure" | "even_money", *_]:
            draft.play(e.KeyPressed(str(_move(*words))))
        case ["card", card]:
            referee.key_card(draft, parse_card(card), None)
        case ["card", card, "before", seq]:
            referee.key_card(draft, parse_card(card), _number(seq))
        case ["move", seq, place]:
            referee.move_card(draft, _number(seq), parse_place(place))
        case ["replace", seq, card]:
            referee.replace_card(draft, _number(seq), parse_card(card))
        case ["boxes", *boxes]:
            referee.set_boxes(draft, [_number(box) for box in boxes])
        case ["dead", box]:
            referee.kill_box(draft, _number(box))
        case ["void"]:
            referee.void(draft)
        case ["reopen"]:
            referee.reopen(draft)
        case ["declare", code] if code in IRREGULARITIES:
            draft.alert(code, IRREGULARITIES[code].title)
        case ["stake", who, "off"]:
            stakes.withdraw(draft, parse_who(who))
        case ["side", who, name, "off"]:
            stakes.withdraw(draft, parse_who(who), name)
        case ["stake", who, *amount] if len(amount) <= 1:
            stakes.stake(draft, _move("bet", who, *amount))
        case ["side", *_]:
            stakes.stake(draft, _move(*words))
        case ["repeat"]:
            stakes.repeat(draft)
        case ["sum", who, amount]:
            settled.give_sum(draft, _move("bet", who, amount))
        case ["sum", who, name, amount]:
            settled.give_sum(draft, _move("side", who, name, amount))
        case ["approve", who]:
            settled.approve(draft, parse_who(who))
        case ["minimum", box, *amount] if len(amount) <= 1:
            stakes.grant_minimum(draft, _number(box), parse_amount(amount[0]) if amount else None)
        case ["player", who, number]:
            stakes.seat_player(draft, parse_who(who), "" if number == "off" else parse_player(number))
        case ["paid", *_]:
            move = _move(*words)
            assert move.amount is not None
            settled.record_paid(draft, move.who, move.amount)
        case [word]:
            aim = parse_place(word)
            if aim.box == BURN and draft.follower.unplaced:
                draft.alert("burn", say("A card too many was burned"))
            if not referee.place_in_its_turn(draft, aim):
                draft.play(e.KeyPressed(str(aim).upper()))
        case _:
            raise Malformed("{text} is not a key or a place", text=quoted(key))
    lifecycle.advance(draft)


def _pay(draft: Draft) -> None:
    if draft.follower.begun:  # else the round was sure and has settled itself, and PAY from habit does no harm
        stage = lifecycle.stage(draft.state)
        draft.write(e.KeyPressed("PAY"))
        lifecycle.meet(draft, "pay", stage)


def _move(*words: str) -> Move:
    return parse_line(" ".join(words))[0]


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 16):
        raise Malformed("{text} is not a number", text=quoted(text))
    return int(text)
