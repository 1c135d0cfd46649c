"""The pages. The API has addresses of its own, which `config.api.middleware` turns to."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from config.accounts.views import admin_sign_in
from config.health import health
from config.manifest import manifest
from rolls.views import home

urlpatterns = [
    path("", home.home, name="home"),
    path("news/", home.news, name="home-news"),
    path("health/", health, name="health"),
    path("manifest.json", manifest, name="manifest"),
    path("", include("config.accounts.urls")),
    path("", include("characters.campaigns.urls")),
    path("c/<slug:slug>/", include("characters.urls")),
    path("c/<slug:slug>/", include("rolls.urls")),
    # These shadow the admin site's own, so that there is one door with one set of rules.
    path("admin/login/", admin_sign_in),
    path("admin/logout/", RedirectView.as_view(pattern_name="sign-out")),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account")),
    path("admin/", admin.site.urls),
]
