from django.urls import path

from rolls.gm_rolls import views

urlpatterns = [
    path("screen/saved/", views.edit, name="edit-gm-rolls"),
    path("screen/saved/remove/", views.remove, name="remove-gm-roll"),
    # static/js/feed.js tumbles a die for an address that ends like this.
    path("screen/saved/rolls/", views.roll, name="roll-gm-roll"),
]
