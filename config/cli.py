"""The `boxcars` command, which is also `manage.py`."""

import io
import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from config.storage.faults import DATABASE_ERRORS, explain

# What a shell reports of a program that was ended by Ctrl-C, or by a closed pipe.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main() -> None:
    # Not setdefault: another Django project's settings may be in the host's environment.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--lan", "--port")):
        arguments.insert(0, "serve")
    try:
        with _any_terminal():
            if "--version" in arguments or arguments == ["version"]:
                print(f"boxcars {version('boxcars')}")
            elif arguments in (["--help"], ["-h"], ["help"]):
                print(*_help(), sep="\n")
            else:
                execute_from_command_line([program, *arguments])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        sys.exit(PIPE_CLOSED)
    except (ImproperlyConfigured, OSError, UnicodeError, *DATABASE_ERRORS) as error:
        if "--traceback" in arguments:
            raise
        sys.exit(explain(error) if isinstance(error, DATABASE_ERRORS) else str(error))


@contextmanager
def _any_terminal() -> Iterator[None]:
    """Escape what the terminal cannot show, and find out in time if the output was not taken."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python flushes once more on its way out, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def _help() -> Iterator[str]:
    django.setup()
    yield "Usage: boxcars [COMMAND] [OPTIONS]\n\nWith no command, it serves.\n"
    for name in sorted(name for name, app in get_commands().items() if app == "config"):
        about, margin = load_command_class("config", name).help, f"  {name:15}"
        yield textwrap.fill(about, 80, initial_indent=margin, subsequent_indent=" " * len(margin))
    yield "\n`boxcars COMMAND --help` lists a command's options. `--version` names this release."
