"""What the admin site does to a campaign: change its ruleset, replace a lost GM, or erase it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from characters.actions.moving import check_move, move_campaign
from characters.campaigns.actions import appoint_gm
from characters.campaigns.erasing import contents, erase, erasing
from characters.campaigns.models import Campaign, Seat
from characters.campaigns.writes import writing
from skills.files.transfer import faults_of
from skills.models import Ruleset
from skills.rules.refusal import Refusal


def _lacks_gm(campaign: Campaign) -> bool:
    return not campaign.seats.filter(is_gm=True, user__isnull=False).exists()


class CampaignForm(forms.ModelForm[Campaign]):
    ruleset = forms.ModelChoiceField(
        Ruleset.objects.all(),
        empty_label=None,
        help_text="Characters come along, and the campaign's history records the move. It is "
        "refused if any of them would lose something. A fresh duplicate always fits.",
    )
    new_gm = forms.ModelChoiceField(
        Seat.objects.none(),
        required=False,
        label="New GM",
        help_text="This campaign has no GM. A new one sees its secrets, and can reopen it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["new_gm"]
        assert isinstance(field, forms.ModelChoiceField)
        if _lacks_gm(self.instance):
            field.queryset = self.instance.seats.filter(user__isnull=False)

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
    form = CampaignForm
    readonly_fields = ["name"]
    list_display = ["name", "ruleset", "archived"]
    list_filter = ["ruleset", "archived"]
    search_fields = ["name", "slug"]
    ordering = ["name"]
    view_on_site = False
    actions = None
    delete_confirmation_template = "campaigns/admin_erase.html"

    def get_fields(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        may_appoint = obj and request.user.is_superuser and _lacks_gm(obj)
        return ["name", "ruleset", *(["new_gm"] if may_appoint else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Campaign | None = None) -> bool:
        return request.user.is_superuser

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
        if request.user.is_superuser and (seat := form.cleaned_data["new_gm"]):
            appoint_gm(seat)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [campaign] = objs
        counts = {rows.model._meta.verbose_name_plural: rows.count() for rows in contents(campaign)}
        shown = ("seats", "characters", "rolls", "entries")
        return [], {kind: f"{counts[kind]:,}" for kind in shown}, set(), []

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        campaign = self.get_object(request, unquote(object_id))
        if request.method != "POST" or campaign is None:
            return super().delete_view(request, object_id, extra_context)
        with erasing(campaign):
            return super().delete_view(request, object_id, extra_context)

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        erase(obj)
