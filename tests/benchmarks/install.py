"""Installs the kiosk from a wheel and from a git URL, each in a new environment, and uses it with no network.

python -m tests.benchmarks.install

The git URL gives the latest commit. Dependencies come from the package index, unpinned, as they do for a user. The
network is taken away with Linux's `unshare`, and `ip` brings loopback back.
"""

import socket
import sys
import tempfile
import time
from pathlib import Path

from tests.install.newcomer import check_demo, check_read, run

ROOT = Path(__file__).parents[2]
OFFLINE = "unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"


def use(kiosk, folder):
    routes = Path("/proc/net/route").read_text().splitlines()[1:]
    assert not routes, f"there is still a network: {socket.if_nameindex()}"
    files = check_demo(kiosk, Path(folder))
    check_read(kiosk, Path(folder))
    print(f"with no network, the demo paid a round and served {len(files)} files, and the reader read a hand")


def main():
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        [wheel] = Path(folder).glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB", flush=True)
        for name, source in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
            home, start = Path(folder, name), time.monotonic()
            run(sys.executable, "-m", "venv", home)
            run(home / "bin/pip", "install", source, cwd=folder)
            seconds, size = time.monotonic() - start, run("du", "-sm", home).split()[0]
            used = run(*OFFLINE, sys.executable, "-m", __spec__.name, home / "bin/kiosk", folder, cwd=ROOT)
            print(f"{name:6}installed in {seconds:.0f} s, {size} MB; {used}", end="", flush=True)


if __name__ == "__main__":
    use(*sys.argv[1:]) if sys.argv[1:] else main()
