from typing import Any

from django.core.management.commands import check

from config.prepare import prepare


class Command(check.Command):
    help = "Look for mistakes in the settings. Add --deploy for those of a public server."

    def handle(self, *args: Any, **options: Any) -> None:
        # Before the first start there is no secret key to check.
        if options["deploy"]:
            prepare()
        super().handle(*args, **options)
