import logging
import re

TOKEN = re.compile(r"/(link|join)/[\w-]+")


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())


class WithoutTokens(logging.Formatter):
    """The path of a link or an invitation is a credential, and logs get pasted into chats."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"/\1/[hidden]", super().format(record))
