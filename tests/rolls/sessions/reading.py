"""Read a recap as a person would: on its page."""

import html
import re

from tests.rolls.history.reading import get, words


def page(seat, session=None):
    response = get(seat, "session", session.pk) if session else get(seat, "sessions")
    assert response.status_code == 200
    return response.text


def links(seat, key, session=None):
    """The words of each line in one part, with where it leads."""
    part = re.search(rf'<section class="part {key}".*?</section>', page(seat, session), re.S)
    found = re.findall(r'<a href="([^"]+)">(.*?)</a>', part[0], re.S) if part else []
    drawn = re.compile(r"<time.*?</time>|<svg.*</svg>", re.S)
    return [(words(drawn.sub("", text)), html.unescape(url)) for url, text in found]


def told(seat, key="story", session=None):
    return [text for text, _ in links(seat, key, session)]


def health(seat, session=None):
    rows = r'class="name">(\w+)</span>\s*<svg role="img"\s+aria-label="([^"]+)"'
    return dict(re.findall(rows, page(seat, session)))


def markdown(seat, which="markdown"):
    found = re.search(rf'<textarea id="{which}".*?>(.*?)</textarea>', page(seat), re.S)
    return found and html.unescape(found[1])
