"""Counting a page's queries in the running server, at no cost to the requests that are timed."""

from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from django.urls import resolve


def count(request, page):
    request.path = request.path_info = f"/{page}"
    request.resolver_match = view, args, kwargs = resolve(request.path)
    with CaptureQueriesContext(connection) as queries:
        answer = view(request, *args, **kwargs)
    return HttpResponse(str(len(queries)), status=answer.status_code)
