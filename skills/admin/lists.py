from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, TextField
from django.forms import ModelForm, Textarea
from django.http import HttpRequest, HttpResponse

from skills.admin.base import PartsInline
from skills.admin.forms import SkillForm, marked
from skills.admin.rows import LISTING, NAMING, RowAdmin
from skills.models import (
    Category,
    CharacterClass,
    ClassLevel,
    Counter,
    Feat,
    KnownItem,
    LanguageKind,
    NamedRoll,
    Origin,
    Pool,
    QuickModifier,
    Row,
    Skill,
    Stat,
)


def _names(rows: Iterable[Row]) -> str:
    return ", ".join(map(marked, rows))


class QuickModifiers(PartsInline):
    model = QuickModifier


@admin.register(Skill)
class SkillAdmin(RowAdmin):
    form = SkillForm
    change_list_template = "admin/skills/skill_list.html"
    inlines = [QuickModifiers]
    list_display = ["name", "ruleset", "attribute", "in_categories", "effect", "offered"]
    list_filter = [*RowAdmin.list_filter, "attribute", "passive", "effect", "retry_limit"]
    sections = {
        None: NAMING,
        "Training": ("categories", "passive", "trained_only"),
        "The roll": ("attribute", "second_attribute", "opposed_by", "free_when_asked", "minutes"),
        "Effects and limits": ("effect", "retry_limit", "subject"),
        "Listing": LISTING,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Skill]:
        return super().get_queryset(request).prefetch_related("categories")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        chosen = request.GET.get("ruleset__id__exact")
        shown = [each for each in self.rulesets(request) if chosen in (None, str(each.pk))]
        return super().changelist_view(request, {"rulesets": shown})

    @admin.display(description="categories")
    def in_categories(self, skill: Skill) -> str:
        return _names(skill.categories.all())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        form.instance.categories.set(form.cleaned_data["categories"])


@admin.register(Category)
class CategoryAdmin(RowAdmin):
    list_display = ["name", "ruleset", "prerequisite", "holds", "offered"]
    list_filter = [*RowAdmin.list_filter, ("prerequisite", admin.EmptyFieldListFilter)]
    list_select_related = ["ruleset", "prerequisite"]
    search_fields = [*RowAdmin.search_fields, "skills__name"]
    sections = {None: (*NAMING, "prerequisite", "skills"), "Listing": LISTING}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return super().get_queryset(request).prefetch_related("skills")

    def holds(self, category: Category) -> str:
        return _names(category.skills.all())


@admin.register(Origin)
class OriginAdmin(RowAdmin):
    list_display = ["name", "ruleset", "kind", "grants", "offered"]
    list_filter = [*RowAdmin.list_filter, "kind"]
    sections = {None: (*NAMING, "kind", "categories"), "Listing": LISTING}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Origin]:
        return super().get_queryset(request).prefetch_related("categories")

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        # A sheet whose sign turned into a social class would hold two of the one kind.
        fixed = ["kind"] if obj and obj.ruleset.in_use else []
        return [*super().get_readonly_fields(request, obj), *fixed]

    def grants(self, origin: Origin) -> str:
        return _names(origin.categories.all())


class LineForm(ModelForm[ClassLevel]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Lines are saved one at a time, so two that swapped levels would collide on the way.
        if self.instance.pk and "level" in self.fields:
            self.fields["level"].disabled = True


class ClassTable(PartsInline):
    model = ClassLevel
    form = LineForm
    verbose_name = "line"
    verbose_name_plural = "Class table: a hit die, stat or rank carries on until a line changes it"
    formfield_overrides = {TextField: {"widget": Textarea({"rows": 2})}}


@admin.register(CharacterClass)
class CharacterClassAdmin(RowAdmin):
    inlines = [ClassTable]
    list_display = ["name", "ruleset", "first_points", "later_points", "offered"]
    sections = {None: (*NAMING, "first_points", "later_points"), "Listing": LISTING}


@admin.register(Feat)
class FeatAdmin(RowAdmin):
    list_display = ["name", "ruleset", "effect", "points", "offered"]
    list_filter = [*RowAdmin.list_filter, "effect"]
    sections = {None: (*NAMING, "effect", "points"), "Listing": LISTING}


@admin.register(LanguageKind)
class LanguageKindAdmin(RowAdmin):
    list_display = ["name", "ruleset", "penalty", "offered"]
    sections = {None: (*NAMING, "penalty"), "Listing": LISTING}


@admin.register(Pool)
class PoolAdmin(RowAdmin):
    list_display = ["name", "ruleset", "position", "start", "refills", "offered"]
    sections = {
        None: (*NAMING, "start", "refills"),
        "Listing: damage empties pools in this order, and the last one keeps you up": LISTING,
    }


@admin.register(Stat)
class StatAdmin(RowAdmin):
    list_display = ["name", "ruleset", "key", "formula", "pinned", "offered"]
    sections = {None: (*NAMING, "formula", "pinned"), "Listing": LISTING}


@admin.register(NamedRoll)
class NamedRollAdmin(RowAdmin):
    list_display = ["name", "ruleset", "group", "formula", "offered"]
    sections = {None: (*NAMING, "formula", "naturals"), "Listing": ("group", *LISTING)}


@admin.register(Counter)
class CounterAdmin(RowAdmin):
    list_display = ["name", "ruleset", "key", "start", "advances", "offered"]
    sections = {None: (*NAMING, "start", "pinned", "advances"), "Listing": LISTING}


@admin.register(KnownItem)
class KnownItemAdmin(RowAdmin):
    list_display = ["name", "ruleset", "formula", "adds", "worn_adds", "offered"]
    list_filter = [*RowAdmin.list_filter, "is_ability", "does"]
    sections = {
        None: (*NAMING, "tiny", "adds", "worn_adds"),
        "What it rolls": ("formula", "does"),
        "As a weapon": ("hit", "against", "ammunition"),
        "As a spell or ability": ("is_ability", "uses", "refills"),
        "Listing": LISTING,
    }

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        # Ammunition is any gear on a sheet, listed or not, so a weapon knows it only by name.
        if change and "name" in form.changed_data:
            weapons = obj.ruleset.items.filter(ammunition__iexact=form.initial["name"])
            weapons.update(ammunition=obj.name)
