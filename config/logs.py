import logging
import re

TOKEN = re.compile(r"/(link|join|webhooks/\d+)/[\w-]+")


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())


class WithoutTokens(logging.Formatter):
    """The path of a link, an invitation or a webhook is a credential, and logs get passed on."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"/\1/[hidden]", super().format(record))
