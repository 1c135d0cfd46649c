"""Find the programs that some tests drive. Run as a module, install those named if need be."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

DEBIAN_PACKAGES = {"initdb": "postgresql", "nginx": "nginx-light", "caddy": "caddy", "git": "git"}


def find(name):
    # Debian keeps servers off an ordinary user's PATH.
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin", *postgres]))


def need(name):
    path = find(name)
    assert path, f"These tests need {name}. Install it, and put it on the PATH."
    return path


def install(*names):
    packages = " ".join(DEBIAN_PACKAGES[name] for name in names if not find(name))
    if packages and shutil.which("apt-get"):
        print("Installing", packages, flush=True)
        script = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "
        sudo = ["sudo"] if os.geteuid() else []
        subprocess.run([*sudo, "sh", "-c", script + packages], check=False)
    for name in names:
        need(name)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


if __name__ == "__main__":
    install(*sys.argv[1:])
