import re
import sqlite3
from contextlib import closing
from typing import get_args

import msgspec
import pytest

from kiosk.formats.rules_file import preset
from kiosk.game.rules import Rules
from kiosk.journal import entries as e
from kiosk.journal.chain import Entry
from kiosk.journal.journal import store
from tests.journal.test_kept import KEPT

FIRST_RULES = 26  # which the first release's pit must be sent, and no others


@pytest.mark.parametrize("dump", KEPT, ids=lambda path: path.stem)
def test_each_kept_entry_is_read_and_written_back_to_the_same_bytes(dump):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(dump.read_text("utf-8"))
        rows = connection.execute(
            "SELECT kind, body FROM entries WHERE table_name <> '(pit)' AND body <> ''"
        ).fetchall()
    bodies = [e.read(Entry("T", 1, 1, "", "", kind, 1, body, "")) for kind, body in rows]
    rows = [
        (kind, re.sub(r'("(laid|gone)":[0-9]+)\b(?!\.)', r"\1.0", body)) for kind, body in rows
    ]  # as a camera gives them
    assert [(e.KIND_OF[type(body)], msgspec.json.encode(body).decode()) for body in bodies] == rows
    assert len(set(map(type, bodies))) > 12


def test_every_body_has_a_kind():
    assert set(get_args(e.Body)) == {*e.KIND_OF, e.Unknown}


def test_an_absent_rule_has_its_default_and_only_the_first_rules_are_always_stored():
    assert msgspec.json.decode(b'{"decks": 8}', type=Rules) == preset("france").changed({"decks": 8})
    for name in ("france", "las-vegas", "classic"):
        stored = msgspec.json.encode(preset(name))
        assert tuple(msgspec.json.decode(stored)) == Rules.__struct_fields__[:FIRST_RULES]
        assert msgspec.json.encode(msgspec.json.decode(stored, type=Rules)) == stored


def test_an_entry_of_a_later_release_in_the_open_round_is_check(rig):
    table = rig().do("1, TS")
    state = table.table.state
    with table.journal.database.writing() as connection:
        store(
            connection,
            [Entry("T", state.seq + 1, 1, "2030-01-01T20:00:00.000Z", "x", "tip", 1, "{}", state.hash).hashed()],
        )
    table.restart()
    assert "an entry of a later release" in table.check
