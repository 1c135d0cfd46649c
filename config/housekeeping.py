"""Deleting what has expired, at each start and once a day."""

import logging
import threading
import time

from django.core.management import call_command
from django.db import DatabaseError, connection

from characters.campaigns.repeats import forget_old_receipts
from config.logs import one_line

logger = logging.getLogger(__name__)

DAY = 24 * 60 * 60
# A clock that is a year out makes every session look expired, and a guest has no other way in.
# It is trusted once the server has run for this many days, and it has not jumped in that time.
STEADY_DAYS = 30


def start() -> None:
    threading.Thread(target=_every_day, name="housekeeping", daemon=True).start()


def _every_day() -> None:
    steady_days = 0
    while True:
        try:
            if steady_days >= STEADY_DAYS:
                call_command("clearsessions")
            forget_old_receipts()
        except DatabaseError as error:
            logger.warning("Could not delete expired rows: %s", one_line(error))
        connection.close()
        before = time.time()
        time.sleep(DAY)
        steady_days = steady_days + 1 if 0 < time.time() - before < 2 * DAY else 0
