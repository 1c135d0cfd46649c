from django.urls import path

from config.urls import urlpatterns as product
from tests.benchmarks.baseline import queries, views

urlpatterns = [
    # First, so that the baseline pays for none of the product's routes.
    path("baseline/<slug:slug>/rolls/", views.roll),
    *product,
    path("queries/<path:page>", queries.count),
]
