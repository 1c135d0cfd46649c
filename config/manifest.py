"""What a phone needs to keep Boxcars on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)
PAPER = "#faf5ea"


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICON_SIZES
    ]
    description = {
        "name": "Boxcars",
        "start_url": "/",
        # Not "standalone", which has no Back button for a printed sheet or a download. Safari
        # lacks this mode. Before iOS 26 it opens a tab instead. Since then it hides its buttons
        # whatever a manifest says, so every page has its own link home.
        "display": "minimal-ui",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
