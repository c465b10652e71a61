from decimal import Decimal

import pytest

from kiosk import Refused
from kiosk.config import load_config

TABLE = '[[table]]\nname = "BJ-1"\n'


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "kiosk.toml").write_text(text, encoding)
    return load_config(tmp_path / "kiosk.toml")


def test_defaults_are_loopback_and_a_folder_beside_the_file(tmp_path):
    config = load(tmp_path, TABLE)
    assert (config.host, config.port, config.data) == ("127.0.0.1", 8021, tmp_path / "var")


def test_a_file_from_windows(tmp_path):
    text = TABLE + 'Rules = "Las-Vegas"\r\nshoe = { driver = "Bee-Tek", port = "/dev/ttyUSB0" }\r\n'
    [table] = load(tmp_path, text + 'chips = { "2,50" = "Pink", 5 = "red" }', "utf-16").tables
    assert (table.rules.currency, table.shoe.driver, table.shoe.port) == ("USD", "bee-tek", "/dev/ttyUSB0")
    assert table.chips == {Decimal("2.5"): "pink", 5: "red"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('lisen = "x"', "did you mean listen"),
        ('listen = "8021"', "listen: '8021' is not a host and port"),
        ("data = 3", "data must be text"),
        ('[table]\nname = "x"', r"written \[\[table\]\]"),
        ("[[table]]", "table 1: name is missing"),
        (TABLE + TABLE, "table 2: another table is named BJ-1"),
        ('[[table]]\nname = "a/b"', "cannot name a table"),
        (TABLE + 'rules = "vegas"', "table 1: rules: 'vegas' is neither"),
        (TABLE + 'shoe = { driver = "beetek", port = "x" }', "shoe: .*did you mean bee-tek"),
        (TABLE + 'chips = { 5 = "mauve" }', "chips: 5 cannot be 'mauve'"),
    ],
)
def test_a_wrong_file_names_the_key(tmp_path, text, message):
    with pytest.raises(Refused, match=f"kiosk.toml: .*{message}"):
        load(tmp_path, text)
