from django.urls import path

from rolls.sessions import views

urlpatterns = [
    path("screen/session/", views.start_play_session, name="start-play-session"),
]
