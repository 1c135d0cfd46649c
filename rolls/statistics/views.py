from django.http import Http404, HttpRequest, HttpResponse


def statistics(request: HttpRequest, slug: str) -> HttpResponse:
    raise Http404
