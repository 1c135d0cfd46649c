from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("c/<slug:slug>/", include("characters.urls")),
    path("c/<slug:slug>/", include("rolls.urls")),
    path("admin/", admin.site.urls),
]
