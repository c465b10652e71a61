"""The health of tables, devices and forwarding, for Prometheus. It holds no money, and no person's name."""

from collections.abc import Iterator

from flask import Blueprint, Response
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from kiosk.people.roles import WATCHERS
from kiosk.pit.queries.floor import STALE
from kiosk.pit.queries.health import Vitals, vitals
from kiosk.pit.sync.forwarder import glance_at
from kiosk.site import Site
from web.access import allow, asker, site

metrics = Blueprint("metrics", __name__)

_MEANINGS = {
    "table_up": f"1 if the table has reported in the last {STALE} seconds",
    "table_silence_seconds": "Since its last report",
    "table_open": "0 while it is closed",
    "table_recording": "0 while its journal cannot be written",
    "table_check": "1 while its screen says CHECK",
    "rounds_total": "Rounds that have ended",
    "entries_total": "Entries in its journal",
    "entries_unread": "Entries that this release cannot read",
    "alerts_waiting": "Alerts that nobody has acknowledged",
    "device_online": "1 if the device works",
    "forwarding_up": "1 if the pit server took the table's last report",
    "forwarding_backlog_entries": "Entries that the pit server does not hold yet",
    "recorder_up": "1 if the video recorder's port is open",
}

_Sample = tuple[str, dict[str, str], float]


@metrics.get("/metrics")
@allow("technician", *WATCHERS)  # a cheat would like to know which camera is down
def scrape() -> Response:
    return Response(generate_latest(_Health()), content_type="text/plain; version=0.0.4; charset=utf-8")


class _Health:
    def collect(self) -> Iterator[Metric]:
        families = {
            name: (CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily)(f"kiosk_{name}", meaning)
            for name, meaning in _MEANINGS.items()
        }
        for name, labels, value in _samples(site()):
            if asker().table in (None, labels.get("table")):
                families[name].add_sample(f"kiosk_{name}", labels, value)
        return (family for family in families.values() if family.samples)


def _samples(here: Site) -> Iterator[_Sample]:
    now = here.pit.now()
    with here.journal.database.reading() as connection:
        tables = vitals(connection)
    for name, station in here.stations.items():  # one that cannot write has filed nothing of that
        state, filed = station.state, tables.get(name, Vitals(0, 0, None, 0, 0))
        tables[name] = filed._replace(heard=now, entries=state.seq, glance=glance_at(state))
    for name, each in sorted(tables.items()):
        table, silence = {"table": name}, max(0, now - each.heard) / 1000
        values: dict[str, float] = {"table_up": silence < STALE, "table_silence_seconds": silence}
        values |= {"entries_total": each.entries, "entries_unread": each.unread, "alerts_waiting": each.alerts}
        if glance := each.glance:
            values |= {"table_open": not glance.closed, "table_recording": glance.recording}
            values |= {"table_check": glance.check, "rounds_total": glance.round - 1}
            yield from (
                ("device_online", table | {"device": device}, bool(up)) for device, up in glance.devices.items()
            )
        if uplink := here.uplinks.get(name):
            values["forwarding_up"] = uplink.held is not None and not uplink.doubt
            if uplink.held is not None:
                values["forwarding_backlog_entries"] = max(0, each.entries - uplink.held)
        yield from ((metric, table, value) for metric, value in values.items())
    for number, recorder in enumerate(here.recorders, 1):
        yield "recorder_up", {"recorder": str(number)}, bool(recorder.online)
