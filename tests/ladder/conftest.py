"""A ladder's real pages and store, with no matches played and no upload checked."""

import socket
import threading
from dataclasses import replace
from random import Random

import pytest

from arena.ladder.config import LadderSettings
from arena.ladder.keys import invite
from arena.ladder.requests import Requests
from arena.ladder.store import writer
from arena.ladder.web import upload
from arena.ladder.web.app import ladder_application, serve_ladder
from support.ladder.simulation import Simulation
from support.ladder.stage import Visitor


class Site(Visitor):
    def __init__(self, store, port):
        super().__init__(f"http://127.0.0.1:{port}/")
        self.folder, self.port, self.made_up = store.folder, port, Simulation(store, Random(1))
        self.requests = Requests(self.folder, LadderSettings(games=("ambush",), entrants=()))
        self.key = invite(self.folder, ["ada"]).invitations[0].key

    def set(self, **rules):
        self.requests.settings = replace(self.requests.settings, **rules)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(upload, "_LINGER_SECONDS", 0.05)
    (folder := tmp_path / "results").mkdir()
    with writer(folder) as store, socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        site, stopping = Site(store, listener.getsockname()[1]), threading.Event()
        app = ladder_application(site.requests)
        server = threading.Thread(target=serve_ladder, args=(app, listener, stopping))
        server.start()
        yield site
        site.client.close()
        stopping.set()
        server.join()
