from django.urls import path

from config.accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("link/<slug:token>/", views.open_link, name="link"),
    path("link/<slug:token>/show/", views.show_link, name="show-link"),
    path("account/", views.account, name="account"),
    path("account/password/", views.password, name="password"),
    path("account/sign-out-elsewhere/", views.sign_out_elsewhere, name="sign-out-elsewhere"),
    path("account/another-device/", views.another_device, name="another-device"),
    path("account/make-token/", views.make_token, name="make-token"),
    path("account/revoke-token/", views.revoke_token, name="revoke-token"),
]
