from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from skills.admin.base import RulesAdmin, unread
from skills.admin.forms import ModifierTable, RulesetForm
from skills.documents import LISTS, duplicate
from skills.models import ModifierBand, Ruleset
from skills.rules.refusal import Refusal


class Bands(admin.TabularInline[ModifierBand, Ruleset]):
    model = ModifierBand
    formset = ModifierTable
    extra = 1
    verbose_name = "band of scores"
    verbose_name_plural = "Modifier table: each score once, with no gaps"


@admin.register(Ruleset)
class RulesetAdmin(RulesAdmin):
    form = RulesetForm
    inlines = [Bands]
    actions = ["copy"]
    list_display = ["name", "system", "key", "played"]
    list_filter = ["system"]
    sections = {
        None: ("name", "system", "key", "notice", "lists"),
        "Checks": ("no_sure_things", "difficulties", "observer_skill"),
        "New characters": ("score_formula", "starting_points"),
    }

    def get_fieldsets(self, request: HttpRequest, obj: Ruleset | None = None) -> list[Any]:
        return self.fieldsets_for(obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Ruleset | None = None) -> list[str]:
        return ["lists", "system", "key"] if obj else ["lists"]

    @admin.display(boolean=True, description="used by a campaign")
    def played(self, ruleset: Ruleset) -> bool:
        return ruleset.in_use

    def lists(self, ruleset: Ruleset) -> str:
        if not ruleset.pk:
            return "Skills and the rest come after saving. Duplicating a ruleset is quicker."
        lists = [
            (model._meta, getattr(ruleset, name).count())
            for name, model in LISTS.items()
            if name not in unread(ruleset)
        ]
        return render_to_string("admin/skills/_lists.html", {"ruleset": ruleset, "lists": lists})

    @admin.action(description="Duplicate selected rulesets", permissions=["add"])
    def copy(self, request: HttpRequest, rulesets: QuerySet[Ruleset]) -> None:
        for ruleset in rulesets:
            try:
                made = duplicate(ruleset)
            except Refusal as refusal:
                self.message_user(request, f"{ruleset} was not copied. {refusal}", messages.ERROR)
                continue
            self.log_addition(request, made, f"Duplicated from {ruleset}.")
            url = reverse("admin:skills_ruleset_change", args=[made.pk])
            self.message_user(request, format_html('Made <a href="{}">{}</a>.', url, made))
