"""`kiosk serve` in a fork of a process that has loaded it already, so that thousands of starts take minutes."""

import multiprocessing

from tests.support import Server, eventually

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.process.loaded"])


def _serve(config):
    from web.cli import main

    main(["serve", "--config", config])


class Forked(Server):
    def start(self):
        self.process = _Process(target=_serve, args=[str(self.config)])
        self.process.start()
        eventually(self._ready)
        return self


class _Process(_FORKS.Process):
    """As much of `subprocess.Popen` as a `Server` uses."""

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
