from django.urls import path

from rolls.sessions import views

urlpatterns = [
    path("sessions/", views.recap, name="sessions"),
    path("sessions/<slug:session_id>/", views.recap, name="session"),
    path("sessions/<slug:session_id>/name/", views.rename_session, name="rename-session"),
    path("screen/session/", views.start_play_session, name="start-play-session"),
]
