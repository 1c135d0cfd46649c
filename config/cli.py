"""The `boxcars` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: another Django project's settings may be in the host's environment.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--lan", "--port")):
        arguments.insert(0, "serve")
    try:
        execute_from_command_line([program, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
