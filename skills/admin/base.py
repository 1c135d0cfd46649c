from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from skills.admin.access import may, rulesets_for
from skills.admin.forms import EditorsField, NumbersField
from skills.models import Ruleset
from skills.systems import unread


class RulesAdmin(admin.ModelAdmin[Any]):
    """Shows only the rulesets that someone may open, and only what their systems read."""

    # Not `fieldsets`, where Django's checks forbid a many-to-many field with its own link model.
    sections: ClassVar[dict[str | None, tuple[str, ...]]]

    search_fields = ["name", "key"]
    formfield_overrides = {
        models.TextField: {"widget": forms.Textarea(attrs={"rows": 3, "class": "vLargeTextField"})},
    }

    def rulesets(self, request: HttpRequest, *actions: str) -> models.QuerySet[Ruleset]:
        return rulesets_for(request, self.model, *actions or ("view", "change"))

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        path = "__".join((*self.model.to_ruleset, "pk", "in"))
        return super().get_queryset(request).filter(**{path: self.rulesets(request)})

    def _may(self, request: HttpRequest, action: str, row: Any) -> bool:
        return may(request, self.model, action, getattr(row, "ruleset", row))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request) or super().has_module_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._may(request, "view", obj) or self._may(request, "change", obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._may(request, "change", obj)

    def fieldsets_for(self, ruleset: Ruleset | None, *withheld: str) -> list[Any]:
        hidden = set(withheld)
        if ruleset:
            hidden |= unread(ruleset.system, str(self.opts.model_name))
        shown = {
            title: [name for name in names if name not in hidden]
            for title, names in self.sections.items()
        }
        return [(title, {"fields": names}) for title, names in shown.items() if names]

    def formfield_for_dbfield(
        self, db_field: models.Field[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        # Links go without the admin's pop-ups, which know nothing of rulesets.
        if db_field.name == "editors":
            return EditorsField(help_text=db_field.help_text)
        if isinstance(db_field, models.ManyToManyField):
            return db_field.formfield(widget=forms.CheckboxSelectMultiple({"class": "choices"}))
        if db_field.is_relation:
            return db_field.formfield()
        if isinstance(db_field, models.JSONField):
            return NumbersField(
                required=False, help_text="Offered to the GM when asking for a roll: 10, 15, 20."
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class PartsInline(admin.TabularInline[Any, Any]):
    """Rows that are part of the one being edited, so that the right to edit it covers them."""

    extra = 1

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # The admin site makes inlines read-only for whoever cannot edit their parent.
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True
