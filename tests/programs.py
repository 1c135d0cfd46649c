"""Find the programs that some tests drive. Run as a module, install those named if need be."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

DEBIAN_PACKAGES = {
    "initdb": "postgresql",
    "nginx": "nginx-light",
    "caddy": "caddy",
    "git": "git",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "firefox-esr": "firefox-esr",
    "chromium": "chromium",
    "chromedriver": "chromium-driver",
}
# What Debian lacks comes from conda-forge, and is kept inside the virtual environment.
CONDA = Path(sys.prefix, "conda")


def find(name):
    # Debian keeps servers off an ordinary user's PATH.
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    folders = [*os.get_exec_path(), "/usr/sbin", *postgres, str(CONDA / "bin")]
    return shutil.which(name, path=os.pathsep.join(folders))


def need(name):
    path = find(name)
    assert path, f"These tests need {name}. Install it, and put it on the PATH."
    return path


def install(*names):
    missing = [name for name in names if not find(name)]
    packages = " ".join(DEBIAN_PACKAGES[name] for name in missing if name in DEBIAN_PACKAGES)
    if packages and shutil.which("apt-get"):
        print("Installing", packages, flush=True)
        script = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "
        sudo = ["sudo"] if os.geteuid() else []
        subprocess.run([*sudo, "sh", "-c", script + packages], check=False)
    others = [name for name in missing if name not in DEBIAN_PACKAGES]
    if others and shutil.which("micromamba"):
        print("Installing", *others, flush=True)
        command = ["micromamba", "create", "-qy", "-p", CONDA, "-c", "conda-forge"]
        subprocess.run([*command, *others], check=False)
    for name in names:
        need(name)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


if __name__ == "__main__":
    install(*sys.argv[1:])
