import json
import subprocess
from pathlib import Path

import pytest

from tests.support import KIOSK


def test_the_description_has_every_route_of_the_api(desk):
    kiosk = desk()
    routes = {rule.rule.replace("<", "{").replace(">", "}") for rule in kiosk.app.url_map.iter_rules()}
    described = set(kiosk.call("/api/v1/openapi.json", role=None).json["paths"])
    assert described | {"/api/v1/openapi.json"} == {route for route in routes if route.startswith(("/api", "/healthz"))}


@pytest.mark.parametrize(("role", "table", "paths"), [("pit", "BJ-1", "exclude"), ("table", "Far", "include")])
def test_schemathesis_finds_the_server_true_to_it(serve, tmp_path, role, table, paths):
    server = serve(shoe=False)
    server.post("bet 1 10;bet 2;card TS 9C 6H 9D 9H;stand;stand;card KC 8C")
    # Any text fits the schema of a script or a key, and most of it is rightly refused.
    (tmp_path / "schemathesis.toml").write_text(
        f"parameters.name = {json.dumps(table)}\n"
        "checks.positive_data_acceptance.expected-statuses = [200, 400, 403, 404, 409, 429]\n"
        "checks.negative_data_rejection.expected-statuses = [400, 403, 404, 405]\n"
    )
    command = [
        *(Path(KIOSK).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json", "--checks=all"),
        *(f"--{paths}-path-regex=journal", "--seed=1", "--max-examples=5", "--generation-database=none"),
        *("--phases=examples,coverage,fuzzing", f"--header=Authorization: Bearer {server.issuer.issue(role, table)}"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
