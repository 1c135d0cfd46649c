from django.urls import path

from rolls.fights import views

urlpatterns = [
    path("monsters/", views.add_monsters, name="add-monsters"),
    path("monsters/<slug:monster_id>/", views.earlier_monster, name="earlier-monster"),
    path("fight/", views.start_fight, name="start-fight"),
    path("fight/end/", views.end_fight, name="end-fight"),
    path("fight/turn/", views.pass_turn, name="next-turn"),
    path("fight/join/", views.join_fight, name="join-fight"),
    path("fight/rolls/", views.attack, name="attack"),
    path("characters/<slug:character_id>/place/", views.change_place, name="change-place"),
    path("characters/<slug:character_id>/row/", views.row_panel, name="row-panel"),
]
