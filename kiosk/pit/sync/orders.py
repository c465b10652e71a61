"""The pit's orders. One rides on every answer to its table until the table's journal shows it carried out."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from sqlalchemy import Connection, insert, select

from kiosk.game.rules import Rules
from kiosk.game.script import parse_toml
from kiosk.game.strategy import strategy_for
from kiosk.journal import entries as e
from kiosk.journal.ruling import Ruling
from kiosk.people.staff import Roster
from kiosk.phrase import Illegal, Refused, say
from kiosk.pit.schema import RULING, orders
from kiosk.pit.sync.messages import Order
from kiosk.table.actions import settled, slips
from kiosk.table.draft import Draft
from kiosk.table.state import State
from kiosk.table.table import close_or_open, may_close_or_open


def give(connection: Connection, table: str, order: Order) -> None:
    body = msgspec.json.encode(order).decode()
    connection.execute(insert(orders), {"table_name": table, "name": order.name, "body": body})


def for_rules(by: str, settings: dict[str, str]) -> Order:
    return Order(secrets.token_hex(8), by, settings)


def for_ruling(by: str, ruling: Ruling) -> Order:
    return Order(f"{RULING}{secrets.token_hex(8)}", by, ruling=ruling)


def waiting(connection: Connection, table: str) -> list[Order]:
    query = select(orders.c.body).where(orders.c.table_name == table, orders.c.done.is_(None)).order_by(orders.c.id)
    return [msgspec.json.decode(body, type=Order) for body in connection.scalars(query)]


def applied(rules: Rules, settings: Mapping[str, str]) -> Rules:
    changed = rules.changed(parse_toml(written(settings, "\n")))
    check(changed)
    return changed


def check(rules: Rules) -> None:
    """In the words of the pit's form, where the rules' own check uses a file's."""
    if rules.min_bet > rules.max_bet:
        raise Illegal("the minimum is above the maximum")
    if rules.hole_card and rules.surrender.startswith("early"):
        raise Illegal("Surrender can be early only if Hole card is No")
    rules.check()


def written(settings: Mapping[str, str], between: str = ", ") -> str:
    return between.join(f"{key} = {value}" for key, value in settings.items())


def foresee(rules: Rules, order: Order) -> None:
    """Works out the strategy for the rules that it would make, so that no card waits for it at the table."""
    with suppress(Refused):  # `carry_out` will say why
        strategy_for(applied(rules, order.settings))


def carry_out(draft: Draft, order: Order) -> None:
    """At the table. An order that no longer fits its rules is answered with an alert."""
    draft.write(e.OrderDone(order.name, order.settings, order.ruling.round if order.ruling else None))
    if order.ruling:
        try:
            settled.rule(draft, order.ruling, order.by)
        except Illegal as error:
            text = say("The floor's correction was refused: {why}", why=error)
            draft.alert("order", text, order.ruling.round)
        return
    try:
        rules = applied(draft.state.next_rules or draft.state.rules, order.settings)
    except Refused as error:
        draft.alert("order", say("The pit's change of rules was refused: {why}", why=error))
    else:
        draft.change_rules(rules)


def is_errand(order: Order) -> bool:
    """Whether it leaves the game alone."""
    return order.closed is not None or bool(order.acknowledged or order.revoke or order.slip)


def must_wait(state: State, order: Order) -> bool:
    return order.closed not in (None, state.closed) and not may_close_or_open(state)


def run_errand(draft: Draft, order: Order) -> None:
    draft.write(e.OrderDone(order.name, {}, acknowledged=order.acknowledged))
    if order.closed is not None:
        close_or_open(draft, order.closed)
    if order.slip:
        try:
            slips.write(draft, [order.slip])
        except Illegal as error:
            draft.alert("order", say("A slip from the pit was refused: {why}", why=error))


def note_roster(draft: Draft, roster: Roster) -> None:
    draft.write(e.RosterAdopted(roster.version, sum(person.active for person in roster.people)))


def note_loss(draft: Draft, head: int) -> None:
    draft.write(e.FoundBehind(head))
