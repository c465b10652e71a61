"""A Bee-Tek shoe on a loopback socket."""

import socket


def bee_tek_bytes(card: str) -> bytes:
    return f" [Manual Burn Cards]<Card:{card.replace('T', '10')}> \r\n".encode()


class SimulatedShoe:
    """Open `url` with the `bee-tek` driver, then `draw` cards."""

    def __init__(self) -> None:
        self._server = socket.create_server(("127.0.0.1", 0))
        self._line: socket.socket | None = None
        self.url = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def draw(self, card: str) -> None:
        if self._line is None:
            self._line, _ = self._server.accept()
            self._line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._line.sendall(bee_tek_bytes(card))

    def close(self) -> None:
        if self._line:
            self._line.close()
        self._server.close()
