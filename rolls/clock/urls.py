from django.urls import path

from rolls.clock import views

urlpatterns = [
    path("screen/clock/", views.clock, name="clock"),
    path("screen/clock/pass/", views.pass_turns, name="pass-turns"),
    path("screen/timers/", views.start_timer, name="start-timer"),
    path("screen/timers/remove/", views.remove_timer, name="remove-timer"),
]
