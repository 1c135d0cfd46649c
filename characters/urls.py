from django.urls import include, path

from characters.campaigns.views.reference import campaign_rules
from characters.views import cast, kit, languages, people, sheet

_one_character = [
    path("fields/<slug:name>/", sheet.set_field, name="set-field"),
    path("stats/<slug:key>/", sheet.stat_panel, name="stat-panel"),
    path("choose/", sheet.choose, name="choose"),
    path("finish/", sheet.finish, name="finish"),
    path("health/", sheet.change_health, name="change-health"),
    path("items/", kit.add_item, name="add-item"),
    path("item-list/", kit.add_list, name="add-list"),
    path("item-list/new/", kit.list_panel, name="list-panel"),
    path("items/<slug:item_id>/", kit.edit_item, name="edit-item"),
    path("items/<slug:item_id>/fields/<slug:name>/", kit.set_item_field, name="set-item-field"),
    path("items/<slug:item_id>/count/", kit.count_item, name="count-item"),
    path("items/<slug:item_id>/move/", kit.move_item, name="move-item"),
    path("items/<slug:item_id>/give/", kit.give_item, name="give-item"),
    path("items/<slug:item_id>/remove/", kit.remove_item, name="remove-item"),
    path("tongues/", sheet.add_native_tongue, name="add-native-tongue"),
    path("marks/<slug:mark_id>/lift/", sheet.lift_mark, name="lift-mark"),
    path("stage/", cast.stage, name="stage"),
    path("duplicate/", cast.duplicate, name="duplicate"),
    path("pass/", cast.pass_character, name="pass-character"),
]

urlpatterns = [
    path("people/", people.people, name="people"),
    path("people/news/", people.news, name="people-news"),
    path("rules/", campaign_rules, name="campaign-rules"),
    path("new-character/", cast.new_character, name="new-character"),
    path("new-npc/", cast.new_npc, name="new-npc"),
    path("characters/<slug:character_id>/", include(_one_character)),
    path("languages/", languages.set_language, name="set-language"),
    path("languages/<slug:language_id>/remove/", languages.remove_language, name="remove-language"),
    path("", include("characters.files.urls")),
]
