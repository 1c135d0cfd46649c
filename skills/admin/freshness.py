"""A form sends every field back, so one that was left open would undo whatever came since."""

from hashlib import sha256
from typing import Any

from django import forms
from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html

from skills.documents import LISTS, write_ruleset
from skills.files.memberships import mirrored
from skills.files.shapes import to_json
from skills.files.tables import LIST_OF
from skills.models import Ruleset


def _fingerprint(row: Any, rulesets: Any) -> str:
    """Of all that the row's page can save, its inline tables too, and of nothing else."""
    ruleset = rulesets.get(pk=getattr(row, "ruleset_id", row.pk))
    document = mirrored(write_ruleset(ruleset))
    if isinstance(row, Ruleset):
        own = {name: value for name, value in document.items() if name not in LISTS}
    else:
        own = next((e for e in document[LIST_OF[type(row)]] if e["key"] == row.key), {})
    return sha256(to_json(own)).hexdigest()


class FreshForm(forms.ModelForm[Any]):
    opened_as = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.is_bound:
            self.initial["opened_as"] = _fingerprint(self.instance, Ruleset.objects)

    @property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name != "opened_as"]

    def clean(self) -> dict[str, Any] | None:
        row: Model = self.instance
        opened_as = self.cleaned_data.get("opened_as") if row.pk else ""
        # The lock lasts until the admin site has saved, so no import can come in between.
        if opened_as and opened_as != _fingerprint(row, Ruleset.objects.select_for_update()):
            reason = format_html(
                "An import or another edit changed {} after this page was opened, and saving would "
                'undo that. <a href="{}" target="_blank">Open it as it is now</a> and make your '
                "change there. What you typed is still below.",
                row,
                reverse(f"admin:skills_{row._meta.model_name}_change", args=[row.pk]),
            )
            self.add_error(None, reason)
        return super().clean()
