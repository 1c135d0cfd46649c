from django.urls import path

from rolls.discord import actions, views

urlpatterns = [
    path("discord/", views.set_up, name="discord"),
    path("discord/test/", views.act, {"action": actions.send_test}, name="test-discord"),
    path("discord/skip/", views.act, {"action": actions.skip_what_waits}, name="skip-discord"),
    path("discord/remove/", views.act, {"action": actions.disconnect}, name="remove-discord"),
    path("sessions/<slug:session_id>/discord/", views.post_recap, name="post-recap"),
]
