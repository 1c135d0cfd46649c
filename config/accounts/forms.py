from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from config.accounts.guesses import guessing
from config.accounts.models import User
from config.accounts.sessions import is_vouched_for
from config.accounts.visitors import signed_in
from config.forms import NameField, PlainLabels


class NewPasswordField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    default_validators = [validate_password]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strip=False, max_length=200, **kwargs)


class NameForm(PlainLabels, forms.Form):
    name = NameField()


class TokenForm(PlainLabels, forms.Form):
    prefix = "token"

    name = NameField("What it is for")
    read_only = forms.BooleanField(label="It may only read, and never roll", required=False)


class HostForm(PlainLabels, forms.ModelForm[User]):
    name = NameField()
    username = UsernameField(
        required=False,
        max_length=150,
        widget=forms.TextInput(attrs={"data-suggest-from": "id_name"}),
        help_text="What you type to sign in. If you leave it empty, it is made from your name.",
    )
    password = NewPasswordField(
        label="Password",
        required=False,
        help_text="Optional. Without one, you get back in by a link that each start prints.",
    )

    class Meta:
        model = User
        fields = ["name", "username"]


class SignInForm(PlainLabels, AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        with guessing(self.request, self.cleaned_data["username"]):
            return super().clean()


class OwnersForm(PlainLabels):
    """For what someone who picks up a signed-in phone must not be able to do."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.owner = request, signed_in(request)
        if self.owner.has_usable_password() and not is_vouched_for(request):
            field = forms.CharField(
                strip=False,
                widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
                help_text="If you have forgotten it, ask the host for a sign-in link.",
            )
            self.fields = {"current_password": field, **self.fields}

    def clean_current_password(self) -> None:
        with guessing(self.request, self.owner.username):
            if not self.owner.check_password(self.cleaned_data["current_password"]):
                raise forms.ValidationError("That is not your current password.")


class PasswordForm(OwnersForm, forms.ModelForm[User]):
    new_password = NewPasswordField(label="New password", help_text="At least 8 characters.")

    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": "What you type to sign in. Capitals make no difference."}

    def save(self, commit: bool = True) -> User:
        self.instance.set_password(self.cleaned_data["new_password"])
        return super().save(commit)


class DeletionForm(OwnersForm, forms.Form):
    sure = forms.BooleanField(label="I understand that this cannot be undone")
