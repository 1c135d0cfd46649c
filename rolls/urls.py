from django.urls import include, path

from rolls.views import corrections, levels, pages, panels, rolling, rulings, running

_one_character = [
    path("", pages.sheet, name="sheet"),
    path("edit/", pages.sheet, {"is_editor": True}, name="edit-sheet"),
    path("skill/", panels.skill_panel, name="skill-panel"),
    path("items/<slug:item_id>/target/", panels.item_target_panel, name="item-target-panel"),
    path("undo/", corrections.undo_slip, name="undo-slip"),
    path("roll-attributes/", rolling.roll_attributes, name="roll-attributes"),
    path("roll-health/", levels.roll_health, name="roll-health"),
    path("level/", levels.change_level, name="change-level"),
    path("choose-the-rest/", rolling.choose_the_rest, name="choose-the-rest"),
]

_one_roll = [
    path("spend/", rolling.spend, name="spend"),
    path("keep/", rolling.keep, name="keep"),
    path("apply/", rolling.apply, name="apply"),
    path("declare/", rulings.declare, name="declare"),
    path("share/", rulings.share_verdict, name="share-verdict"),
    path("tie/", rulings.tie, name="tie"),
    path("ruling/", panels.ruling_panel, name="ruling-panel"),
    path("observer/", rulings.name_observer, name="name-observer"),
    path("reveal/", rulings.reveal, name="reveal"),
    path("void/", corrections.void, name="void"),
]

_screen = [
    path("", pages.gm_screen, name="screen"),
    path("set-up/", pages.gm_screen, {"is_editor": True}, name="set-up"),
    path("skills/", pages.find_skills, name="find-skills"),
    path("pins/", running.pin_skill, name="pin-skill"),
    path("encounter/", running.new_encounter, name="new-encounter"),
    path("rest/", running.rest, name="rest"),
    path("real-dice/", running.allow_real_dice, name="allow-real-dice"),
]

urlpatterns = [
    path("", pages.table, name="table"),
    path("rolls/", rolling.new_roll, name="new-roll"),
    path("rolls/<slug:roll_id>/", include(_one_roll)),
    path("characters/<slug:character_id>/", include(_one_character)),
    path("random-character/", rolling.random_character, name="random-character"),
    path("screen/", include(_screen)),
    path("requests/new/", panels.ask_panel, name="ask-panel"),
    path("requests/", running.ask, name="ask"),
    path("requests/<slug:request_id>/close/", running.close_request, name="close-request"),
    path("requests/<slug:request_id>/share/", rulings.share_verdicts, name="share-verdicts"),
    path("requests/<slug:request_id>/apply/", rulings.apply_all, name="apply-all"),
    path("answers/<slug:answer_id>/", rolling.answer, name="answer"),
    path("answers/<slug:answer_id>/details/", panels.answer_panel, name="answer-panel"),
    path("answers/<slug:answer_id>/waive/", running.waive, name="waive"),
    path("history/<int:number>/undo/", corrections.undo, name="undo"),
    path("", include("rolls.history.urls")),
    path("", include("rolls.awards.urls")),
    path("", include("rolls.clock.urls")),
    path("", include("rolls.discord.urls")),
    path("", include("rolls.fights.urls")),
    path("", include("rolls.gm_rolls.urls")),
    path("", include("rolls.notes.urls")),
    path("", include("rolls.sessions.urls")),
    path("", include("rolls.statistics.urls")),
]
