"""Serving the page on loopback."""

import os
import secrets
import socket
from pathlib import Path
from types import FrameType
from urllib.parse import urlencode

import uvicorn

from fivefold.errors import RefusedError
from fivefold.host.machine import Machine
from fivefold.runtime import install
from fivefold.web.app import build_app
from fivefold.web.routes import Routes

HOST = "127.0.0.1"
# A browser keeps saved games by port, so the usual one is always tried first.
USUAL_PORTS = range(5757, 5777)


class Server(uvicorn.Server):
    """It listens as soon as it is made, so a browser may be sent to `address` before `run`."""

    def __init__(self, port: int | None = None, config: Path | None = None) -> None:
        install(Machine())
        self._socket = _listen(port)
        self.token = os.environ.get("FIVEFOLD_TOKEN") or secrets.token_urlsafe(24)
        self.root = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self.address = f"{self.root}?{urlencode({'token': self.token})}"
        self.routes = Routes(config, self.token, self.stop)
        super().__init__(
            uvicorn.Config(
                build_app(self.routes),
                log_config=None,
                log_level="error",
                server_header=False,
                proxy_headers=False,
                ws="none",
                lifespan="off",
                timeout_graceful_shutdown=3,
            )
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        self.routes.warm_up()
        try:
            super().run([self._socket])
        finally:
            self.routes.close()

    def stop(self) -> None:
        self.routes.close()
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.routes.close()
        super().handle_exit(sig, frame)


def _listen(port: int | None) -> socket.socket:
    for candidate in (*USUAL_PORTS, 0) if port is None else (port,):
        # Asyncio turns off Nagle's delay of small replies only if the protocol is named.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":  # On Windows this option would let two servers share a port.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((HOST, candidate))
            listener.listen(256)
            return listener
        except OSError as error:
            listener.close()
            cause = error.strerror or str(error)
    raise RefusedError(f"Cannot listen on port {candidate}: {cause}. Choose another with --port.")
