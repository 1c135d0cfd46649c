from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from skills.admin import files
from skills.admin.access import admit_editors
from skills.admin.base import PartsInline, RulesAdmin
from skills.admin.forms import ModifierTable, RulesetForm
from skills.catalogues import catalogue_of
from skills.documents import LISTS, duplicate, shipped_document
from skills.models import ModifierBand, Ruleset
from skills.rules.refusal import Refusal
from skills.systems import BY_KEY, unread


class Bands(PartsInline):
    model = ModifierBand
    formset = ModifierTable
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
        "Checks": ("no_sure_things", "two_dice_harm", "difficulties", "observer_skill"),
        "Characters": ("score_formula", "top_level", "starting_points"),
        "Who else can edit it": ("editors",),
    }

    def get_urls(self) -> list[URLPattern]:
        pages: dict[str, tuple[str, Callable[..., HttpResponse]]] = {
            "import": ("import/", files.import_ruleset),
            "export": ("<int:pk>/export/", files.export_ruleset),
            "import_skills": ("<int:pk>/skills/import/", files.import_skills),
            "import_workbook": ("<int:pk>/workbook/import/", files.import_workbook),
            "export_workbook": ("<int:pk>/workbook.xlsx", files.export_workbook),
            "export_skills": ("<int:pk>/skills.<slug:kind>", files.export_skills),
        }
        guard = self.admin_site.admin_view
        ours = [
            path(route, guard(partial(view, self)), name=f"skills_ruleset_{name}")
            for name, (route, view) in pages.items()
        ]
        return ours + super().get_urls()

    def get_fieldsets(self, request: HttpRequest, obj: Ruleset | None = None) -> list[Any]:
        # Naming an editor opens the admin site to them, which is the host's decision.
        return self.fieldsets_for(obj, *([] if request.user.is_superuser else ["editors"]))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        before = set(form.instance.editors.all())
        super().save_related(request, form, formsets, change)
        admit_editors(before ^ set(form.instance.editors.all()))
        if not change:
            for pool in shipped_document(form.instance.system)["pools"]:
                form.instance.pools.create(**pool)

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
            if name not in unread(ruleset.system)
        ]
        lacks = BY_KEY[ruleset.system].lacks(catalogue_of(ruleset))
        context = {"ruleset": ruleset, "lists": lists, "lacks": lacks}
        return render_to_string("admin/skills/_lists.html", context)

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
