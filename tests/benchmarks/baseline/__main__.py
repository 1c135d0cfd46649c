"""`boxcars`, with the baseline's page and socket added."""

import os
import signal
import sys

import django
from django.core.management import execute_from_command_line
from django.urls import path


def main():
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.baseline.settings"
    django.setup()
    from rolls.live.routing import websocket_urlpatterns
    from tests.benchmarks.baseline.sockets import watch

    websocket_urlpatterns.append(path("baseline/<slug:slug>/live/", watch))
    execute_from_command_line(sys.argv)


main()
