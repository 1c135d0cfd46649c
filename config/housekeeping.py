"""Deleting what has expired, at each start and once a day."""

import logging
import threading
import time

from django.core.management import call_command
from django.db import DatabaseError, connection

from characters.campaigns.writes import forget_old_receipts
from config.logs import one_line

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_every_day, name="housekeeping", daemon=True).start()


def _every_day() -> None:
    while True:
        try:
            call_command("clearsessions")
            forget_old_receipts()
        except DatabaseError as error:
            logger.warning("Could not delete expired rows: %s", one_line(error))
        connection.close()
        time.sleep(24 * 60 * 60)
