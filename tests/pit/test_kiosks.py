"""A pit server and a kiosk, each with its pages, in this process and joined over HTTP."""

import json
import re
import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from werkzeug.serving import make_server

from kiosk.accounts.calendar import Calendar
from kiosk.formats.config import Config, PitConfig, TableConfig, load_config
from kiosk.formats.rules_file import preset
from kiosk.people.staff import NotRecognised
from kiosk.phrase import Illegal, Refused
from kiosk.pit import notes
from kiosk.pit.projections import alerts
from kiosk.pit.queries.floor import FloorWatch
from kiosk.pit.sync import kiosks, orders
from kiosk.site import open_site
from tests.commands.test_listen import invoke
from tests.pit.support import Floor
from tests.support import eventually
from tests.web.conftest import Desk

TABLE = "/api/v1/tables/BJ-1"


class Browser:
    def __init__(self, desk, number=None, code=None):
        self.client = desk.app.test_client()
        assert self.post("/sign-in", code=code or str(number), pin="1111").status_code == 200

    def post(self, path, **form):
        return self.client.post(path, json=form, headers={"X-Kiosk": "1"})

    def reads(self, path):
        return " ".join(re.sub("<[^>]*>", " ", self.client.get(path).text).split())


@pytest.fixture
def pit(tmp_path):
    (tmp_path / "high.toml").write_text('extends = "las-vegas"\nmin_bet = 100')
    (tmp_path / "pit.toml").write_text('rule_sheets = { "High  <limit>" = "high.toml" }')
    with open_site(load_config(tmp_path / "pit.toml")) as site:
        for name, role in (("Supervisor 1", "pit"), ("Supervisor 2", "pit"), ("Dealer 1", "dealer")):
            site.staff.add(name, role, "1111", None)
        yield Desk(site)


@pytest.fixture
def kiosk(pit, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.site.BEAT", 0.1)
    with ExitStack() as stack:
        server = make_server("127.0.0.1", 0, pit.app)
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        stack.callback(server.shutdown)
        link = PitConfig(f"http://127.0.0.1:{server.port}", {"BJ-1": pit.tokens["table"]})
        config = Config(tmp_path / "kiosk", tables=(TableConfig("BJ-1", preset("france")),), pit=link)
        site = stack.enter_context(open_site(config))
        eventually(site.staff.everyone)
        yield Desk(site)


def logged(desk):
    return [f"{entry.actor}: {notes.text_of(entry)[0]}" for entry in desk.site.journal.read(notes.PIT)]


def waiting(desk):
    with desk.site.journal.database.reading() as connection:
        return alerts.waiting(connection, 9)


def test_removing_a_supervisor_offers_to_revoke_what_they_made_here_and_at_kiosks(pit, kiosk):
    first, second = Browser(pit, 1), Browser(pit, 2)
    pit.tokens["theirs"] = second.post("/pit/tokens", role="pit").json["show"]
    pit.tokens["its"] = Browser(pit, code=pit.tokens["theirs"]).post("/pit/tokens", role="pit").json["show"]
    pit.tokens["for a table"] = second.post("/pit/tokens", role="table", table="Far").json["show"]
    kiosk.tokens["theirs"] = Browser(kiosk, 2).post("/pit/tokens", role="pit").json["show"]
    eventually(lambda: first.reads("/pit/people").count("made by Supervisor 2") == 4)
    ticked = re.findall(r'type="checkbox" name="([^"]+)" checked', first.client.get("/pit/people").text)
    assert first.post("/pit/people/2/remove", **dict.fromkeys([*ticked, "1"], "on")).status_code == 200

    assert [pit.call("/pit", role=role).status_code for role in ("theirs", "its", "for a table")] == [401, 401, 403]
    assert pit.call("/pit", role="dealer").status_code == 403  # token 1 was not theirs
    eventually(lambda: kiosk.call("/pit", role="theirs").status_code == 401)
    eventually(lambda: first.reads("/pit/people").count("Its maker has been removed") == 1)
    assert [re.sub(r"token \d+", "token N", line) for line in logged(pit)] == [
        "Supervisor 2: Made token N: pit",
        "pit token N: Made token N: pit",
        "Supervisor 2: Made token N: table Far",
        "Supervisor 1: Removed Supervisor 2 (number 2)",
        *["Supervisor 1: Revoked token N: pit"] * 2,
        "Supervisor 1: Ordered token N revoked at BJ-1: pit",
    ]
    assert first.post("/pit/tokens/1/revoke", table="BJ-1").status_code == 200
    eventually(lambda: kiosk.call(TABLE).status_code == 401)


def test_the_command_line_logs_too_and_tells_of_what_outlives_a_person(pit, tmp_path):
    config = "--config", tmp_path / "pit.toml"
    for number in (1, 2):
        pit.tokens[number] = Browser(pit, number).post("/pit/tokens", role="pit").json["show"]
    told = invoke("staff", "remove", 1, *config).stderr
    assert "(pit), which still works" in told and "hold an old list until they do: BJ-1" in told
    assert "still works" not in invoke("staff", "remove", 2, "--revoke-tokens", *config).stderr
    assert [pit.call("/pit", role=number).status_code for number in (1, 2)] == [200, 401]
    assert "command line: Removed Supervisor 1 (number 1)" in logged(pit)
    assert json.loads(invoke("token", "--list", "--json", *config).stdout.splitlines()[-1])["made_by"] == "Supervisor 1"


def test_after_a_theft_no_old_pin_or_sign_in_works_at_the_pit_or_a_kiosk(pit, kiosk, tmp_path):
    def signs_in(desk, pin):
        return desk.call("/sign-in", json={"code": "1", "pin": pin}, role=None, headers={"X-Kiosk": "1"}).status_code

    eventually(lambda: kiosk.site.staff.everyone())
    browsers, config = [Browser(pit, 1), Browser(kiosk, 1)], ("--config", tmp_path / "pit.toml")
    assert invoke("staff", "reset", "--yes", *config).exit_code == 0
    eventually(lambda: [each.client.get("/pit").status_code for each in browsers] == [401, 401])
    pit.site.staff.change(1, pin="123456789012")
    eventually(lambda: kiosk.site.staff.roster() == pit.site.staff.roster())
    assert [signs_in(desk, pin) for desk in (pit, kiosk) for pin in ("1111", "123456789012")] == [403, 200] * 2
    assert "command line: Took every PIN and badge away" in logged(pit)


def test_a_kiosk_that_the_pit_refuses_is_named_at_both_ends(pit, kiosk):
    supervisor, old = Browser(pit, 1), "old list of people"
    eventually(lambda: old not in supervisor.reads("/pit/people"))
    assert old not in kiosk.call("/", role=None).text
    supervisor.post("/pit/tokens/5/revoke")
    eventually(lambda: "the pit last confirmed it on" in kiosk.call("/", role=None).text)
    supervisor.post("/pit/people/3/remove")
    assert "can still sign in there: BJ-1 · last heard on" in supervisor.reads("/pit/people")
    assert "answers 401" in Browser(kiosk, 1).reads("/pit/people")
    pit.site.pit.clock = lambda now=pit.site.pit.clock: now() + timedelta(minutes=1)
    assert old in supervisor.reads("/pit")


def test_a_lost_badge_is_taken_away(pit, tmp_path):
    staff, supervisor = pit.site.staff, Browser(pit, 1)
    staff.change(3, badge="BADGE3")
    staff.add("Dealer 2", "dealer", None, "BADGE4")
    assert supervisor.post("/pit/people/3", role="dealer", no_badge="on").status_code == 200
    assert "cannot sign in" in invoke("staff", "change", 4, "--no-badge", "--config", tmp_path / "pit.toml").stderr
    for code in ("BADGE3", "BADGE4", "4"):
        with pytest.raises(NotRecognised):
            staff.recognise(code)
    assert staff.recognise("3", "1111").name == "Dealer 1"
    assert logged(pit)[0] == "Supervisor 1: Took the badge of Dealer 1 (number 3) away"


def test_a_pit_server_offers_no_token_that_would_work_nowhere(pit):
    assert 'value="display"' not in pit.call("/pit/people", role="pit").text
    assert pit.call("/pit/tokens", json={"role": "display"}, role="pit").status_code == 409


def test_a_call_acknowledged_at_either_pit_leaves_both(pit, kiosk):
    for desk in (pit, kiosk):
        kiosk.call(f"{TABLE}/moves", "bet 1 10\ncard AS 5H KD\npaid 1 0")
        kiosk.call(f"{TABLE}/keys", "FLOOR")
        eventually(lambda: all("floor" in [alert.code for alert in waiting(each)] for each in (pit, kiosk)))
        Browser(desk, 1).post("/pit/acknowledge", alerts=str(waiting(desk)[0].id))
        eventually(lambda: all({alert.code for alert in waiting(each)} == {"mispay"} for each in (pit, kiosk)))
        kiosk.call(f"{TABLE}/keys", "CONFIRM")
    assert [entry.actor for entry in kiosk.site.journal.read("BJ-1", "order")] == ["Supervisor 1"] * 2


def test_the_pit_closes_and_opens_a_table_and_gives_it_one_of_the_houses_sheets(pit, kiosk):
    supervisor, page, station = Browser(pit, 1), "/pit/tables/BJ-1", kiosk.site.stations["BJ-1"]
    supervisor.post(f"{page}/closed", to="close")
    eventually(lambda: "Open the table" in supervisor.reads(page))
    assert kiosk.call(f"{TABLE}/moves", "bet 1 10").status_code == 409
    assert '<option value="High  &lt;limit&gt;">' in supervisor.client.get(page).text
    assert supervisor.post(f"{page}/rules", preset="High  <limit>").status_code == 200
    supervisor.post(f"{page}/closed", to="open")
    eventually(lambda: not station.state.closed)
    assert station.state.rules == preset("las-vegas").changed({"min_bet": 100})
    assert [entry.actor for entry in kiosk.site.journal.read("BJ-1", "closed")] == ["Supervisor 1"] * 2


def test_closing_waits_for_the_rounds_end_and_can_be_called_off(rig, floor):
    table = rig()
    for called_off in (True, False):
        floor.hear(table.do("post bet 1 10;card TS 6H 9D"))
        kiosks.set_closed(floor.pit, "T", True, "Supervisor 1")
        floor.hear(table)
        if called_off:
            kiosks.set_closed(floor.pit, "T", False, "Supervisor 1")
        floor.hear(table.do("post stand;card KC 8C"))
        assert (table.table.state.closed, table.payout("1a")["amount"]) == (not called_off, "10.00")


def test_a_kiosk_of_the_first_release_is_given_no_order_that_it_would_pass_over(rig, tmp_path):
    floor, table = Floor(tmp_path / "pit"), rig().do("FLOOR")

    def send(report):
        return floor.pit.receive(
            "T", json.dumps({k: v for k, v in json.loads(report).items() if k != "kiosk"}).encode()
        )

    floor.hear(table, floor.forwarder(table.table, table.journal, send))
    with pytest.raises(Illegal, match="earlier release"):
        kiosks.set_closed(floor.pit, "T", True, "Supervisor 1")
    FloorWatch(floor.pit, Calendar()).acknowledge([floor.alerts()[0].id], "Supervisor 1")
    with floor.database.reading() as connection:
        assert (orders.waiting(connection, "T"), kiosks.silent_on_tokens(connection)) == ([], ["T"])
    assert floor.alerts() == []


@pytest.mark.parametrize(
    ("sheets", "why"), [("France = 'classic'", "not a preset's"), ("A = 1", "must name"), ("A = 'x'", "nor a file")]
)
def test_a_bad_rule_sheet_is_refused_by_name(tmp_path, sheets, why):
    (tmp_path / "pit.toml").write_text(f"[rule_sheets]\n{sheets}")
    with pytest.raises(Refused, match=f"rule_sheets: '{sheets.split()[0]}': .*{why}"):
        load_config(tmp_path / "pit.toml")
