from django.urls import path

from rolls.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/export.<slug:extension>", views.export, name="export-history"),
    path("history/verify/", views.check, name="verify"),
    path("history/hash/", views.check_hash, name="check-hash"),
    path("rolls/<slug:roll_id>/", views.roll, name="roll"),
]
