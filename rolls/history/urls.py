from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("history/", lambda request, slug: HttpResponse(), name="history"),
    path("rolls/<slug:roll_id>/", lambda request, slug, roll_id: HttpResponse(), name="roll"),
]
