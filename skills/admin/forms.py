import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth import get_user_model

from skills.admin.freshness import FreshForm
from skills.models import Category, ModifierBand, Row, Ruleset
from skills.models.rulesets import check_modifier_table
from skills.rules.notation import parse
from skills.rules.refusal import Refusal
from skills.rules.resolver import SYSTEMS
from skills.systems import unread


def marked(row: Row) -> str:
    return f"{row.name} (retired)" if row.retired else row.name


def _keep_within(form: forms.ModelForm[Any], ruleset_id: int | None) -> None:
    for field in form.fields.values():
        if not isinstance(field, forms.ModelChoiceField) or field.queryset is None:
            continue
        if issubclass(field.queryset.model, Row):
            field.queryset = field.queryset.filter(ruleset=ruleset_id)
            field.label_from_instance = marked  # type: ignore[method-assign,assignment]
            reason = "That belongs to another ruleset, or is gone. Choose from the list."
            field.error_messages = {**field.error_messages, "invalid_choice": reason}


class NumbersField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        words = re.findall(r"[^\s,;]+", super().to_python(value) or "")
        # Anything that is no number is left for the model's validator to explain.
        if all(word.isdecimal() and len(word) < 9 for word in words):
            return sorted(set(map(int, words)))
        return words


class EditorsField(forms.ModelMultipleChoiceField[Any]):
    def __init__(self, **kwargs: Any) -> None:
        people = get_user_model()._default_manager.filter(is_active=True, is_superuser=False)
        widget = forms.CheckboxSelectMultiple({"class": "choices"})
        super().__init__(people.order_by("name"), required=False, widget=widget, **kwargs)

    def label_from_instance(self, person: Any) -> str:
        return f"{person} ({person.get_username()})"


class SkillsFileForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text="CSV or xlsx, up to 5 MB and 5,000 rows.",
    )
    retire_missing = forms.BooleanField(
        label="Retire the skills that the file leaves out",
        required=False,
        help_text="Tick this to replace the whole list. Otherwise they stay as they are.",
    )


class WorkbookForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".xlsx,.csv"}),
        help_text="xlsx, up to 5 MB once unpacked, with 5,000 rows and 100 columns to a sheet.",
    )
    retire_missing = forms.BooleanField(
        label="Replace the lists that the workbook has",
        required=False,
        help_text="Rows that it leaves out are retired, and the starter notice goes with the "
        "starter skills. Otherwise they stay as they are.",
    )


class RulesetFileForm(forms.Form):
    file = forms.FileField(
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json"}),
        help_text="JSON, up to 5 MB. It becomes a new ruleset, and replaces nothing.",
    )


class RulesetForm(FreshForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _keep_within(self, self.instance.pk)

    def clean_score_formula(self) -> str:
        """It is read as stored text from here on, so what is newly typed is spelt out."""
        text: str = self.cleaned_data["score_formula"]
        try:
            return parse(text).text if "score_formula" in self.changed_data else text
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> dict[str, Any] | None:
        """Until its system is chosen, a new ruleset is offered the fields of every system."""
        if system := self.cleaned_data.get("system"):
            for name in sorted(unread(system) & self.cleaned_data.keys()):
                if (self.cleaned_data[name] or 0) == (usual := self[name].initial or 0):
                    continue
                advice = f"Leave it at {usual}." if type(self[name].initial) is int else "Clear it."
                self.add_error(name, f"{SYSTEMS[system]} has no use for this. {advice}")
        return super().clean()


class ModifierTable(forms.BaseInlineFormSet[ModifierBand, Ruleset, Any]):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        bands = [
            form.instance
            for form in self.forms
            if form.cleaned_data and not form.cleaned_data.get("DELETE")
        ]
        # A formula that cannot be read is reported beside its own field.
        with suppress(Refusal):
            check_modifier_table(bands, self.instance.score_formula)


class RowForm(FreshForm):
    ruleset: Ruleset  # Set on the class that the admin site makes for each request.
    faults: Sequence[str]  # Likewise: what saving this very submission was found to break.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.ruleset = self.ruleset
        _keep_within(self, self.ruleset.pk)

    def clean(self) -> dict[str, Any] | None:
        for fault in self.faults:
            self.add_error(None, fault)
        return super().clean()


class SkillForm(RowForm):
    categories = forms.ModelMultipleChoiceField(
        Category.objects.all(),
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "choices"}),
        help_text="Whoever holds one of these is trained in the skill.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["categories"] = list(Category.objects.filter(skills=self.instance.pk))
