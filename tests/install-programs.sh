#!/bin/sh
# Installs what the tests need besides Python packages: a browser and PostgreSQL.
set -eu

apt_install() {
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    command -v apt-get >/dev/null && $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

[ -n "${CHROMIUM:-}" ] || command -v chromium-headless-shell || command -v chromium || command -v chromium-browser ||
    command -v google-chrome || apt_install chromium-headless-shell || .venv/bin/playwright install chromium

command -v initdb || ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null || apt_install postgresql || {
    echo "Install PostgreSQL, and put its initdb on the PATH." >&2
    exit 1
}
