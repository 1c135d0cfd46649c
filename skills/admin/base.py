from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from skills.admin.forms import NumbersField
from skills.models import Ruleset
from skills.systems import BY_KEY


def unread(ruleset: Ruleset | None, model: str = "ruleset") -> set[str]:
    return BY_KEY[ruleset.system].UNREAD.get(model, set()) if ruleset else set()


class RulesAdmin(admin.ModelAdmin[Any]):
    """Asks only for what the ruleset's system reads."""

    # Not `fieldsets`, where Django's checks forbid a many-to-many field with its own link model.
    sections: ClassVar[dict[str | None, tuple[str, ...]]]

    search_fields = ["name", "key"]
    formfield_overrides = {
        models.TextField: {"widget": forms.Textarea(attrs={"rows": 3, "class": "vLargeTextField"})},
    }

    def fieldsets_for(self, ruleset: Ruleset | None) -> list[Any]:
        hidden = unread(ruleset, str(self.opts.model_name))
        shown = {
            title: [name for name in names if name not in hidden]
            for title, names in self.sections.items()
        }
        return [(title, {"fields": names}) for title, names in shown.items() if names]

    def formfield_for_dbfield(
        self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        # Links go without the admin's pop-ups, which know nothing of rulesets.
        if isinstance(db_field, models.ManyToManyField):
            return db_field.formfield(widget=forms.CheckboxSelectMultiple({"class": "choices"}))
        if db_field.is_relation:
            return db_field.formfield()
        if isinstance(db_field, models.JSONField):
            return NumbersField(
                required=False, help_text="Offered to the GM when asking for a roll: 10, 15, 20."
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    class Media:
        css = {"all": ["css/admin.css"]}
