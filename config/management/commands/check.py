from typing import Any

from django.core.management.commands import check

from config.prepare import prepare


class Command(check.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # Before the first start there is no secret key to check.
        if options["deploy"]:
            prepare()
        super().handle(*args, **options)
