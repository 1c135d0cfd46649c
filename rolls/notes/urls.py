from django.urls import path

from rolls.notes import views

urlpatterns = [
    path("notes/", views.write, name="write-note"),
    path("notes/withdraw/", views.withdraw, name="withdraw-note"),
]
