"""A real server on 127.0.0.1, and a real browser."""

import socket
import threading

import httpx
import pytest
import uvicorn

from playout._web.app import create_app
from support import BROWSER


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.api = httpx.Client(base_url=f"{self.url}api/", timeout=120, trust_env=False)

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.app = create_app(self.folder, pace=0)
        self._server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, ws="none"))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def post(self, path, **fields):
        response = self.api.post(path, json=fields)
        assert response.is_success, response.text
        return response.json()

    def new(self, game, *bots, position=None):
        """None is a person."""
        return self.post("games", game=game, seats=[{"bot": bot} for bot in bots], position=position)

    def act(self, game, action, **fields):
        return self.post(f"games/{game['id']}/{action}", **fields)

    def settled(self, game, **query):
        """Once no bot is thinking."""
        while (game := self.api.get(f"games/{game['id']}", params={"plies": game["plies"], **query}).json())[
            "thinking"
        ]:
            pass
        return game


@pytest.fixture
def server(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PLAYOUT_CACHE", str(tmp_path / "cache"))
    running = Server(tmp_path / "games")
    yield running
    running.api.close()
    running.stop()
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def page(browser, server):
    """Whatever the console complains of fails the test, unless the test takes it out of `page.errors`."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.errors = []
        page.on("console", lambda message: message.type in ("error", "warning") and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("request", lambda sent: server.url[:-1] in sent.url or page.errors.append(sent.url))
        page.set_default_timeout(60_000)
        page.goto(server.url)
        yield page
        assert page.errors == []
