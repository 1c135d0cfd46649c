from django import forms

from config.forms import NameField, PlainLabels
from skills.models import Ruleset


class CampaignNameForm(PlainLabels, forms.Form):
    name = NameField(label="Campaign name", max_length=80)


class CampaignForm(CampaignNameForm):
    ruleset = forms.ModelChoiceField(
        Ruleset.objects.order_by("pk"),
        to_field_name="key",
        widget=forms.RadioSelect,
        label="Rules",
    )


class ClaimForm(forms.Form):
    seat = forms.IntegerField()
