from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.utils.safestring import mark_safe

register = template.Library()


@register.inclusion_tag("accounts/_share.html")
def share(url: str, label: str) -> dict[str, Any]:
    """A link to pass to another device: to scan or to copy, with a warning if none could use it."""
    return {
        "url": url,
        "label": label,
        # Dark on light in either theme: many cameras cannot read the reverse.
        "qr_code": mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="#fff")),
        "unreachable": urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"),
    }
