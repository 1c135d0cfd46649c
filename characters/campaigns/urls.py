from django.urls import include, path

from characters.campaigns.views import joining, leaving, people

people_patterns = [
    path("name/", people.rename, name="rename-seat"),
    path("campaign-name/", people.rename_campaign, name="rename-campaign"),
    path("leave/", people.leave, name="leave"),
    path("leave/this-device/", people.give_up_device, name="give-up-device"),
    path("invitation/renew/", people.renew_invitation, name="renew-invitation"),
    path("invitation/revoke/", people.revoke_invitation, name="revoke-invitation"),
    path("archive/", people.archive, name="archive"),
    path("reopen/", people.reopen, name="reopen"),
    path("claims/<int:claim_id>/approve/", people.approve_claim, name="approve-claim"),
    path("claims/<int:claim_id>/decline/", people.decline_claim, name="decline-claim"),
    path("<int:seat_id>/make-gm/", people.set_gm, {"is_gm": True}, name="make-gm"),
    path("<int:seat_id>/make-player/", people.set_gm, {"is_gm": False}, name="make-player"),
    path("<int:seat_id>/remove/", people.remove_player, name="remove-player"),
    path("<int:seat_id>/devices/<int:user_id>/cut-off/", people.cut_off, name="cut-off"),
]

urlpatterns = [
    path("account/delete/", leaving.delete_account, name="delete-account"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/again/", joining.come_back, name="come-back"),
    path("waiting/<slug:slug>/", joining.waiting, name="waiting"),
    path("c/<slug:slug>/people/", include(people_patterns)),
]
