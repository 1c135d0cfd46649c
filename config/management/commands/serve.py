import os
import shlex
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config import server
from config.accounts import links
from config.accounts.models import User
from config.addresses import lan_addresses, lan_names
from config.prepare import data_folder, prepare
from config.storage.locks import sole_server


class Command(BaseCommand):
    help = "Prepare the data folder and serve Boxcars."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let in devices on this network")

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        addresses = lan_addresses() if lan else []
        if lan and not addresses and not settings.PUBLIC_URL:
            raise CommandError("This computer is on no network. Join one, or leave out --lan.")
        # Listen first: a second start by mistake must not disturb the server that is running.
        with server.listen(port, lan) as listener, data_folder(), sole_server():
            port = listener.getsockname()[1]
            urls = [_url(host, port) for host in addresses or ["localhost"]]
            prepare()
            settings.SITE_URL = settings.PUBLIC_URL or urls[0]
            settings.ADDRESS_FILE.write_text(settings.SITE_URL)
            if settings.SECURE_SSL_REDIRECT:
                # Every request is then taken for HTTPS, but the host may still come in directly.
                own = [_url(host, port) for host in ("localhost", "127.0.0.1")]
                settings.CSRF_TRUSTED_ORIGINS = [*settings.CSRF_TRUSTED_ORIGINS, *own]
            if lan:
                settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses, *lan_names()]
            welcome = "\n".join([*_where(urls, lan), "", *_way_in(), "", "Ctrl-C stops."])
            connection.close()
            server.run(listener, welcome)


def _url(host: str, port: int) -> str:
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def _where(urls: list[str], lan: bool) -> Iterator[str]:
    yield f"Boxcars is at {settings.SITE_URL}/"
    if settings.PUBLIC_URL:
        yield f"It is listening on {urls[0]}/"
    elif lan:
        yield "Phones and computers on the same network can open that address."
        if others := urls[1:]:
            yield f"If they cannot, set BOXCARS_URL to one of: {', '.join(others)}"
    else:
        yield "Only this computer can reach it. To let phones in: --lan (or make run LAN=1)."
    if connection.vendor == "postgresql":
        yield f"Its data is in the PostgreSQL database {connection.settings_dict['NAME']}."
    else:
        yield f"Its data is in {settings.DATA_DIR}"


def _way_in() -> Iterator[str]:
    host = User.objects.hosts().first()
    if host is None:
        yield "Open this link to create the host's account. It works once:"
        yield f"  {links.host_url()}"
        return
    if host.has_usable_password():
        yield f"Sign in as {host.username} with your password."
    else:
        yield f"If your browser has forgotten you, this signs {host.username} in. It works once:"
        yield f"  {links.sign_in_url(host)}"
    yield f"For a new sign-in link, run: {_program()} link {host.username}"


def _program() -> str:
    """This program, as it would be typed in another terminal."""
    program = Path(sys.argv[0]).absolute()
    words = [sys.executable, str(program)] if program.suffix == ".py" else [str(program)]
    if shutil.which("boxcars") == str(program):
        words = ["boxcars"]
    if os.name == "nt":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    if os.environ.get("BOXCARS_DATA"):
        return f"BOXCARS_DATA={shlex.quote(str(settings.DATA_DIR))} {shlex.join(words)}"
    return shlex.join(words)
