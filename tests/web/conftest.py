from contextlib import ExitStack

import pytest
from jinja2 import BytecodeCache

from kiosk.formats.config import Config, TableConfig
from kiosk.site import open_site
from tests.support import migrated, rules_with
from web.app import create_app


class Compiled(BytecodeCache, dict):
    """Templates, so that each test's application need not compile them again."""

    def load_bytecode(self, bucket):
        bucket.code = self.get(bucket.key)

    def dump_bytecode(self, bucket):
        self[bucket.key] = bucket.code


COMPILED = Compiled()


class Desk:
    """The application in this process, with a token for each role."""

    def __init__(self, site):
        self.site, self.app = site, create_app(site)
        self.app.jinja_env.bytecode_cache = COMPILED
        self.tokens = {role: site.tokens.issue(role) for role in ("dealer", "pit", "technician", "display")}
        self.tokens["table"] = site.tokens.issue("table", "BJ-1")
        self.tokens["surveillance"] = site.tokens.issue("surveillance")

    def call(self, path, body=None, role="dealer", headers=(), **options):
        headers = dict(headers) | ({"Authorization": f"Bearer {self.tokens[role]}"} if role else {})
        method = options.pop("method", "GET" if body is None and "json" not in options else "POST")
        return self.app.test_client().open(path, method=method, data=body, headers=headers, **options)


@pytest.fixture
def desk(tmp_path_factory):
    with ExitStack() as stack:

        def make(rules="france", settings="", **options):
            tables = tuple(TableConfig(name, rules_with(rules, settings)) for name in ("BJ-1", "BJ-2"))
            config = Config(migrated(tmp_path_factory.mktemp("data")), tables=tables, **options)
            return Desk(stack.enter_context(open_site(config)))

        yield make
