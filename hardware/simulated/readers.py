"""Each protocol from the device's side, without I/O. It shares no code with the drivers, so that it can test them."""

from abc import ABC, abstractmethod
from collections import deque
from functools import reduce
from operator import xor

from hardware.simulated.shoe import bee_tek_bytes


class Device(ABC):
    def __init__(self) -> None:
        self._messages: list[bytes] = []
        self.power_up()

    def power_up(self) -> None:
        """As after a power cut."""
        self._messages.clear()

    @abstractmethod
    def draw(self, label: str, now: float) -> None:
        """A card passes. `label` is what the device sees of it: the card itself, its barcode or its UID."""

    def exchange(self, data: bytes, now: float) -> list[bytes]:
        """Take the host's bytes, and give the messages that are due by `now`."""
        messages, self._messages = self._messages, []
        return messages


class BeeTekShoe(Device):
    def draw(self, label: str, now: float) -> None:
        self._messages.append(bee_tek_bytes(label))


class AngelEyeShoe(Device):
    def power_up(self) -> None:
        super().power_up()
        self._sent = 0
        self._send(b"S")

    def draw(self, label: str, now: float) -> None:
        rank, suit = "?A23456789TJQK".index(label[0]), "?DCSH".index(label[1])
        self._send(bytes([ord("D"), 0x81, 0x80 | suit << 4 | rank]))

    def _send(self, message: bytes) -> None:
        body = b"%d" % (self._sent % 9 + 1) + message + b"\x03"
        self._sent += 1
        self._messages += [b"\x05" + body + b"%02X" % reduce(xor, body)] * 3


class LineScanner(Device):
    def draw(self, label: str, now: float) -> None:
        self._messages.append(label.encode() + b"\r\n")


class ZebraScanner(Device):
    """It sends plain text until it is woken and told to send packets, as one fresh from the factory does."""

    def __init__(self, longest: int = 250) -> None:
        super().__init__()
        self._longest = longest  # of a code's bytes in one packet

    def power_up(self) -> None:
        super().power_up()
        self._woken: float | None = None
        self._packets = False
        self._heard = b""
        self._queue: deque[tuple[bytes, bool]] = deque()  # each part of a code, and whether more follow
        self._tries, self._due = 0, 0.0

    def draw(self, label: str, now: float) -> None:
        code = label.encode()
        if not self._packets:
            self._messages.append(code + b"\r\n")
            return
        for start in range(0, len(code), self._longest):
            self._queue.append((code[start : start + self._longest], start + self._longest < len(code)))

    def exchange(self, data: bytes, now: float) -> list[bytes]:
        self._heard += data
        while self._heard and (self._heard[0] == 0 or len(self._heard) >= self._heard[0] + 2):
            size = self._heard[0] + 2 if self._heard[0] else 1
            self._obey(self._heard[:size], now)
            self._heard = self._heard[size:]
        if self._tries == 3 and now >= self._due:  # it gives up the whole code
            while self._queue.popleft()[1]:
                pass
            self._tries = 0
        if self._queue and (not self._tries or now >= self._due):
            part, more = self._queue[0]
            self._send(0xF3, bool(self._tries) | more << 1, b"\x03" + part)
            self._tries, self._due = self._tries + 1, now + 2
        return super().exchange(data, now)

    def _obey(self, packet: bytes, now: float) -> None:
        if packet == b"\x00":
            self._woken = now if self._woken is None else self._woken
        elif sum(packet[:-2]) + int.from_bytes(packet[-2:]) != 0x10000 or packet[2] != 4:
            self._send(0xD1, 0, b"\x01")
        elif packet[1] == 0xC6 and self._woken is not None and now - self._woken >= 0.099:
            self._packets = packet[5:7] == b"\xee\x01"
            self._send(0xD0, 0, b"")
        elif packet[1] == 0xD0 and self._tries:
            self._queue.popleft()
            self._tries = 0
        elif packet[1] == 0xD1:
            self._due = now

    def _send(self, opcode: int, status: int, data: bytes) -> None:
        body = bytes([len(data) + 4, opcode, 0, status, *data])
        self._messages.append(body + (0x10000 - sum(body)).to_bytes(2))


class Pn532Chip(Device):
    """Asleep until woken and configured. Until its retries are limited, a poll waits for a tag."""

    dwell = 0.3  # seconds that a drawn card spends over the antenna
    flickers = False  # a tag answers every other poll only
    _uid, _until = b"", 0.0

    def power_up(self) -> None:
        super().power_up()
        self._awake = self._configured = self._gives_up = self._polling = self._missed = False
        self._heard = self._last = b""

    def draw(self, label: str, now: float) -> None:
        self._uid, self._until, self._missed = bytes.fromhex(label), now + self.dwell, True

    def exchange(self, data: bytes, now: float) -> list[bytes]:
        self._heard += data
        self._awake |= b"\x55\x55" in self._heard
        while (start := self._heard.find(b"\x00\xff")) >= 0 and len(frame := self._heard[start + 2 :]) >= 2:
            size = 2 if frame[:2] in (b"\x00\xff", b"\xff\x00") or sum(frame[:2]) % 256 else frame[0] + 3
            if len(frame) < size:
                break
            self._heard = frame[size:]
            if self._awake:
                self._obey(frame[:size])
        if self._polling:
            self._missed = self.flickers and not self._missed
            if now < self._until and not self._missed:
                self._reply(bytes([0xD5, 0x4B, 1, 1, 0, 0x44, 0, len(self._uid), *self._uid]))
            elif self._gives_up:
                self._reply(b"\xd5\x4b\x00")
        return super().exchange(data, now)

    def _obey(self, frame: bytes) -> None:
        if frame == b"\xff\x00" and self._last:  # NACK
            self._messages.append(self._last)
        elif frame == b"\x00\xff":  # ACK, which aborts
            self._polling = False
        elif frame[2:3] == b"\xd4" and sum(frame[2:]) % 256 == 0:
            command = frame[3:-1]
            self._configured |= command.startswith(b"\x14\x01")
            if self._configured:
                self._messages.append(b"\x00\x00\xff\x00\xff\x00")
                self._run(command)

    def _run(self, command: bytes) -> None:
        if command.startswith(b"\x32\x05"):
            self._gives_up = command[-1] != 0xFF
        if command == b"\x4a\x01\x00":
            self._polling = True
        else:
            replies = {b"\x02": b"\xd5\x03\x32\x01\x06\x07", b"\x14": b"\xd5\x15", b"\x32": b"\xd5\x33"}
            self._reply(replies.get(command[:1], b"\x7f"))

    def _reply(self, body: bytes) -> None:
        self._polling = False
        self._last = bytes([0, 0, 0xFF, len(body), -len(body) % 256, *body, -sum(body) % 256, 0])
        self._messages.append(self._last)


DEVICES: dict[str, type[Device]] = {
    "bee-tek": BeeTekShoe,
    "angel-eye": AngelEyeShoe,
    "barcode": LineScanner,
    "zebra-ssi": ZebraScanner,
    "pn532": Pn532Chip,
}
