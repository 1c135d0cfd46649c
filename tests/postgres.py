"""A throwaway PostgreSQL on loopback. Run as a module, it lasts as long as the command given."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests import programs


class Cluster:
    def __init__(self, *, durable=True):
        self._programs = Path(programs.need("initdb")).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="boxcars-postgres-"))
        self._port, self._password = programs.free_port(), secrets.token_hex(16)
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        (self._folder / "password").write_text(self._password)
        account = ["--username=boxcars", "--pwfile=password", "--auth=scram-sha-256"]
        # As on most servers, text sorts and changes case by language and not by byte.
        text = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"]
        self._run("initdb", "--no-sync", *text, *account)
        self.start()
        return self

    def __exit__(self, *error):
        if self.is_running:
            self.crash()
        shutil.rmtree(self._folder)

    @property
    def is_running(self):
        return (self._folder / "data" / "postmaster.pid").exists()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' {'' if self._durable else '-F'}"
        self._run("pg_ctl", "start", "--log=log", "-o", options)

    def crash(self):
        """Stop with no checkpoint and no goodbye, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, database="postgres"):
        return f"postgres://boxcars:{self._password}@127.0.0.1:{self._port}/{database}"

    def new_database(self):
        name = f"boxcars_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, "--pgdata=data", *arguments],
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    programs.install("initdb")
    with Cluster(durable=False) as cluster:
        environment = {**os.environ, "THROWAWAY_POSTGRES": cluster.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
