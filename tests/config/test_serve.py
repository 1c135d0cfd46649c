import re
import socket
import sqlite3
import stat
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import httpx
import pytest
from django.core.management import CommandError, call_command
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from config.management.commands import serve


@pytest.fixture
def web():
    with httpx.Client(trust_env=False, timeout=20) as client:
        yield client


def submit(web, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', web.get(url).text)[1]
    return web.post(url, data={**fields, "csrfmiddlewaretoken": token})


def open_socket(server, web, path, origin):
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in web.cookies.items())}
    url = f"ws://localhost:{server.port}{path}"
    return connect(url, origin=origin, additional_headers=cookie, proxy=None)


def half_a_post(server):
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(
        b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\nuser"
        % (b"x" * 32)
    )
    return connection


def test_the_first_start_makes_a_private_data_folder(prepared_data):
    assert stat.S_IMODE(prepared_data.stat().st_mode) == 0o700
    assert len((prepared_data / "secret-key").read_text()) >= 50


def test_a_restart_keeps_people_signed_in_and_says_how_the_host_gets_back(server, web):
    assert "create the host's account" in server.output
    submit(web, server.host_link, name="Ada")
    collected = (server.data / "static" / "staticfiles.json").stat().st_mtime_ns
    server.stop()
    server.start()

    assert web.get(server.url).status_code == 200
    assert "link ada" in server.output
    assert "Hello, Ada" in web.get(server.host_link).text
    assert (server.data / "static" / "staticfiles.json").stat().st_mtime_ns == collected


def test_link_fits_the_address_last_served_and_helps_with_names(server, web):
    submit(web, server.host_link, name="Ada Byron")
    assert server.link("AdaByron").startswith(f"{server.url}/link/")
    unknown = server.run("link", "Ada", check=False)
    assert unknown.returncode == 1
    assert "adabyron (Ada Byron)" in unknown.stderr


def test_static_files_are_compressed_and_cached_for_ever(server, web):
    path = re.search(r"/static/css/base\.\w{12}\.css", web.get(server.host_link).text)[0]
    headers = web.get(server.url + path).headers
    assert headers["content-encoding"] == "gzip"
    assert "immutable" in headers["cache-control"]


def test_a_busy_port_gets_one_line_and_disturbs_nothing(server, web):
    second = server.run("--port", str(server.port), check=False)
    assert second.returncode == 1
    [line] = second.stderr.splitlines()
    assert f"Port {server.port} is in use" in line
    assert web.get(server.host_link).status_code == 200


def test_an_unusable_data_folder_gets_one_line(idle_server):
    idle_server.environment["BOXCARS_DATA"] = str(idle_server.data / "secret-key" / "inside")
    [line] = idle_server.run("serve", "--port", "0", check=False).stderr.splitlines()
    assert "Cannot use the data folder" in line


def test_stalled_requests_hold_up_nobody(server, web):
    with ExitStack() as stalled:
        for _ in range(12):
            stalled.enter_context(half_a_post(server))
        assert submit(web, server.host_link, name="Ada").status_code == 302


def test_ctrl_c_stops_it_quietly_with_connections_open(server, web):
    submit(web, server.host_link, name="Ada")
    submit(web, server.url, name="Keep", ruleset="x-in-6")
    with half_a_post(server), open_socket(server, web, "/c/keep/live/", server.url):
        assert server.stop() == 0
    assert server.output.endswith("Ctrl-C stops.\n")


def test_sockets_from_other_sites_and_to_other_paths_are_refused(server, web):
    submit(web, server.host_link, name="Ada")
    submit(web, server.url, name="Keep", ruleset="x-in-6")
    for path, origin in [("/c/keep/live/", "http://localhost:1"), ("/nowhere/", server.url)]:
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, web, path, origin):
            pass


def test_a_server_error_reaches_the_console_without_its_token(server, web):
    with closing(sqlite3.connect(server.data / "boxcars.sqlite3")) as database:
        database.execute("DROP TABLE accounts_link")
    assert web.get(server.host_link).status_code == 500
    log = server.output.partition("Ctrl-C stops.")[2]
    assert "no such table" in log
    assert server.host_link.split("/")[-2] not in log
    server.stop()
    server.process = None  # This traceback was wanted.


def test_a_public_address_sets_hosts_links_and_secure_cookies(idle_server, web):
    idle_server.environment["BOXCARS_URL"] = "https://dice.test"
    idle_server.start()
    assert idle_server.host_link.startswith("https://dice.test/link/")
    url = idle_server.url + urlsplit(idle_server.host_link).path
    assert "Secure" in web.get(url, headers={"host": "dice.test"}).headers["set-cookie"]
    assert web.get(url, headers={"host": "elsewhere.test"}).status_code == 400


@pytest.mark.django_db(transaction=True)
def test_lan_prints_and_admits_the_address_that_phones_use(monkeypatch, settings, client):
    settings.ALLOWED_HOSTS = ["localhost"]
    monkeypatch.setattr(serve, "lan_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    monkeypatch.setattr(serve, "prepare", lambda: None)
    runs = []
    monkeypatch.setattr(serve.server, "run", lambda s, said: runs.append((*s.getsockname(), said)))
    call_command("serve", lan=True, port=0)

    [(interface, port, welcome)] = runs
    assert interface == "0.0.0.0"
    assert f"http://192.0.2.7:{port}/link/" in welcome
    assert f"http://192.0.2.8:{port}" in welcome
    assert client.get("/sign-in/", headers={"host": f"192.0.2.7:{port}"}).status_code == 200
    assert client.get("/sign-in/", headers={"host": f"192.0.2.9:{port}"}).status_code == 400


def test_lan_without_a_network_says_so(monkeypatch):
    monkeypatch.setattr(serve, "lan_addresses", list)
    with pytest.raises(CommandError, match="no network"):
        call_command("serve", lan=True)
