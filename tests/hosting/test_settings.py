import socket
import stat

import httpx
import pytest

from config import postgres
from config.server import KEEP_ALIVE_SECONDS


def test_an_https_address_is_all_that_the_deployment_check_needs(idle_server, tmp_path):
    idle_server.environment |= {
        "BOXCARS_URL": "https://dice.test",
        "BOXCARS_DATA": str(tmp_path / "never started"),
    }
    assert "no issues" in idle_server.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_only_what_the_proxy_calls_plain_http_is_sent_to_https(idle_game):
    idle_game.server.environment["BOXCARS_URL"] = "https://dice.test"
    idle_game.server.start()
    host = idle_game.person("gm")
    assert "max-age" in host.web.get("").headers["strict-transport-security"]
    plain = host.web.get("", headers={"X-Forwarded-Proto": "http"})
    assert plain.headers["location"] == f"https://dice.test/c/{idle_game.slug}/"
    host.watch("screen").until(host.roll())


def test_health_needs_no_sign_in(server):
    answer = httpx.get(f"{server.url}/health/", trust_env=False)
    assert (answer.status_code, answer.text) == (200, "ok\n")


def test_an_idle_connection_outlasts_caddys_two_minutes_and_is_then_closed(idle_server):
    assert KEEP_ALIVE_SECONDS > 120
    idle_server.tune({"config.server.KEEP_ALIVE_SECONDS": 0.1})
    idle_server.start()
    with socket.create_connection(("127.0.0.1", idle_server.port), timeout=60) as connection:
        connection.sendall(b"GET /health/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"".join(iter(lambda: connection.recv(4096), b"")).endswith(b"ok\n")


def test_the_database_and_the_key_are_the_owners_alone(prepared_data):
    for name in ("boxcars.sqlite3", "secret-key"):
        assert stat.S_IMODE((prepared_data / name).stat().st_mode) == 0o600


def test_a_second_server_on_one_sqlite_file_gets_one_line(server):
    line = server.refusal("serve", "--port", "0")
    assert "already running" in line


@pytest.mark.parametrize(
    "url",
    ["boxcars", "mysql://a:s3cret@localhost/b", "postgres://localhost", "postgres://localhost:x/b"],
)
def test_a_bad_database_url_gets_one_line_without_its_password(url):
    with pytest.raises(SystemExit, match="DATABASE_URL should look like") as stopped:
        postgres.database(url)
    assert "s3cret" not in str(stopped.value)


def test_a_database_url_can_set_options():
    given = postgres.database("postgresql://localhost/boxcars?sslmode=require&connect_timeout=9")
    assert given["OPTIONS"].items() >= {"sslmode": "require", "connect_timeout": 9}.items()
