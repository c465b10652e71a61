"""Follows docs/install.md on a new Debian 12, boots it, and plays: sudo python -m tests.benchmarks.boot FOLDER

It needs debootstrap and QEMU, which emulates the machine, its screen, its keypad and a shoe's serial port. The page's
commands run in a chroot, on the latest commit. FOLDER keeps the system, and pictures of the screen.
"""

import json
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from PIL import Image

from hardware.simulated.shoe import bee_tek_bytes
from tests.support import eventually

ROOT = Path(__file__).parents[2]
BASE = "systemd-sysv,udev,dbus,sudo,ca-certificates,linux-image-amd64"  # which Debian's own installer puts in
PATIENCE = 1800  # seconds


def install(system):
    subprocess.run(["debootstrap", f"--include={BASE}", "bookworm", system], check=True)
    shutil.copytree("/usr/local/share/ca-certificates", system / "usr/local/share/ca-certificates", dirs_exist_ok=True)
    subprocess.run(["git", "clone", "--bare", ROOT, system / "root/kiosk.git"], check=True)
    page = re.search("```sh\n(.*?)sudo reboot", (ROOT / "docs/install.md").read_text(), re.DOTALL)[1]
    start = "set -ex; mount -t proc proc /proc; update-ca-certificates; echo 127.0.0.1 $(hostname) >> /etc/hosts\n"
    (system / "root/page.sh").write_text(start + page.replace("kiosk staff add", "echo 1111 | kiosk staff add"))
    given = "PATH=/usr/sbin:/usr/bin", "REPOSITORY=/root/kiosk.git", "PORT=/dev/ttyS1"
    subprocess.run(["unshare", "--mount", "chroot", system, "env", "-i", *given, "sh", "/root/page.sh"], check=True)


class Machine:
    def __init__(self, folder):
        self._folder, system = folder, folder / "system"
        subprocess.run(["mke2fs", "-q", "-F", "-t", "ext4", "-d", system, folder / "disk", "6G"], check=True)
        command = [
            "qemu-system-x86_64",
            "-cpu",
            "Nehalem",
            "-m",
            "3G",
            "-display",
            "none",
            "-vga",
            "virtio",
            "-nic",
            "none",
        ]
        command += ["-icount", "shift=0"]  # its clock keeps to its own pace, or Chromium would give its helpers up
        command += ["-kernel", next(system.glob("boot/vmlinuz-*")), "-initrd", next(system.glob("boot/initrd.img-*"))]
        command += ["-append", "root=/dev/vda rw console=ttyS0 systemd.journald.forward_to_console=1"]
        command += ["-drive", f"file={folder}/disk,format=raw,if=virtio", "-serial", f"file:{folder}/console"]
        command += ["-serial", f"unix:{folder}/shoe,server,nowait", "-qmp", f"unix:{folder}/control,server,nowait"]
        self.process = subprocess.Popen(command)
        self._control, self.shoe = (self._connect(name) for name in ("control", "shoe"))
        self._control.readline()
        self.ask("qmp_capabilities")

    def _connect(self, name):
        line = socket.socket(socket.AF_UNIX)
        eventually(lambda: line.connect_ex(str(self._folder / name)) == 0)
        return line.makefile("rwb", buffering=0)

    def ask(self, command, **arguments):
        self._control.write(json.dumps({"execute": command, "arguments": arguments}).encode())
        while b'"event"' in (reply := self._control.readline()):
            pass
        assert b'"return"' in reply, reply

    def type(self, keys):
        for key in keys.split():
            self.ask("send-key", keys=[{"type": "qcode", "data": f"kp_{key}"}])
            time.sleep(8)

    def wait_for(self, name, shown):
        """`shown` judges the share of the screen that is the felt's green."""

        def looks_so():
            time.sleep(5)
            self.ask("screendump", filename=str(self._folder / f"{name}.png"), format="png")
            pixels = list(Image.open(self._folder / f"{name}.png").convert("RGB").resize((32, 20)).get_flattened_data())
            return shown(sum(green > 50 and green > 2 * red for red, green, _ in pixels) / len(pixels))

        eventually(looks_so, PATIENCE)
        print(f"{name}: shown", flush=True)


def main(folder):
    if not (folder / "system/opt/kiosk").exists():
        install(folder / "system")
    machine = Machine(folder)
    try:
        machine.wait_for("sign-in", lambda green: 0.05 < green < 0.4)
        time.sleep(60)
        machine.type("1 enter 1 1 1 1 enter")
        machine.wait_for("table", lambda green: green > 0.5)
        time.sleep(60)
        machine.type("1")
        for card in ("TS", "6H", "9D", "KC", "8C"):
            machine.shoe.write(bee_tek_bytes(card))
            time.sleep(8)
        machine.type("enter")
        machine.wait_for("paid", lambda green: green > 0.5)
        machine.ask("system_powerdown")
        machine.process.wait(PATIENCE)
    finally:
        machine.process.kill()
    subprocess.run(
        ["debugfs", "-R", f"dump /var/lib/kiosk/var/journal.sqlite3 {folder}/journal", folder / "disk"], check=True
    )
    with closing(sqlite3.connect(folder / "journal")) as journal:
        [(body,)] = journal.execute("SELECT body FROM entries WHERE kind = 'round'")
    record = json.loads(body)
    assert (record["dealer"], record["results"]["hands"]["1"]) == ("Dealer 1", [["TS", "9D"]]), record
    print("It booted, a dealer signed in, and a round from the shoe was paid and is on its disk.")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    main(Path(sys.argv[1]).absolute())
