from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from rolls.sessions.listing import sessions_to_choose
from rolls.statistics.charts import columns, luck_position, share
from rolls.statistics.fairness import FALSE_ALARMS
from rolls.statistics.figures import Figures, figures
from skills.catalogues import catalogue_of


@seated
@require_safe
def statistics(request: HttpRequest, seat: Seat) -> HttpResponse:
    sessions = sessions_to_choose(seat)
    chosen = request.GET.get("session", "")
    if chosen and chosen not in sessions:
        raise Http404
    context = {
        "seat": seat,
        "sessions": sessions.values(),
        "session": sessions.get(chosen),
        "has_points": catalogue_of(seat.campaign.ruleset).starting_points > 0,
        **_drawn(figures(seat, sessions.get(chosen))),
    }
    return render(request, "statistics/page.html", context)


def _drawn(found: Figures) -> dict[str, Any]:
    findings, skills, points = found.fairness.findings, found.usage.skills, found.points
    most = max((use.rolls for use in skills), default=0)
    return {
        **vars(found),
        "dice": [(finding, columns(finding.die)) for finding in findings],
        "tested": [finding for finding in findings if finding.p_value is not None],
        "false_alarms_one_in": round(1 / FALSE_ALARMS),
        "doubted": [finding for finding in findings if finding.doubtful],
        "luck": [(fortune, luck_position(fortune)) for fortune in found.fortunes],
        "skills": [(use, share(use.rolls, most), share(use.successes, most)) for use in skills],
        "spends": [(label, n, share(n, points.spent)) for label, n in points.rows],
    }
