"""The one thing about a campaign that the admin site changes: which ruleset it plays by."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from characters.campaigns.models import Campaign
from characters.campaigns.writes import writing
from characters.files.moving import check_move, move_campaign
from skills.files.transfer import faults_of
from skills.models import Ruleset
from skills.rules.refusal import Refusal


class MoveForm(forms.ModelForm[Campaign]):
    ruleset = forms.ModelChoiceField(
        Ruleset.objects.all(),
        empty_label=None,
        help_text="Characters come along, and the campaign's history records the move. It is "
        "refused if any of them would lose something. A fresh duplicate always fits.",
    )

    def clean_ruleset(self) -> Ruleset:
        ruleset: Ruleset = self.cleaned_data["ruleset"]
        if ruleset != self.instance.ruleset:
            try:
                check_move(self.instance, ruleset)
            except Refusal as refusal:
                raise ValidationError([*faults_of(refusal)]) from refusal
        return ruleset


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    form = MoveForm
    fields = ["name", "ruleset"]
    readonly_fields = ["name"]
    list_display = ["name", "ruleset"]
    list_filter = ["ruleset"]
    search_fields = ["name", "slug"]
    ordering = ["name"]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        campaign = self.get_object(request, unquote(object_id))
        if request.method != "POST" or campaign is None:
            return super().change_view(request, object_id, form_url, extra_context)
        # Taken before the admin site opens its own transaction, in the order that rolls take them.
        with writing(campaign.pk):
            return super().change_view(request, object_id, form_url, extra_context)

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        move_campaign(obj.pk, obj.ruleset, request.user.pk)
