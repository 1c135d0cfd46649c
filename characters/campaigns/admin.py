"""Accounts in the admin site. They are here because deleting one empties its seats."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.http import HttpRequest, HttpResponse

from characters.campaigns import leaving
from characters.campaigns.writes import writing
from config.accounts.models import User


class AccountForm(UserChangeForm[User]):
    def clean(self) -> None:
        super().clean()
        still_host = all(map(self.cleaned_data.get, ("is_active", "is_staff", "is_superuser")))
        if self.instance.is_only_host() and not still_host:
            raise forms.ValidationError(leaving.ONLY_HOST)


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Where the host shares the work of editing rules, or shuts someone out."""

    form = AccountForm
    fieldsets = [
        (None, {"fields": ["username", "name", "is_active"]}),
        ("Admin site", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    list_display = ["username", "name", "is_staff", "last_login"]
    search_fields = ["username", "name"]
    actions = None
    delete_confirmation_template = "accounts/admin_delete.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Anyone who could change accounts could make themselves a host.
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # The admin site logs a deletion under its author, who must outlive it.
        return request.user.is_superuser and obj != request.user

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [user] = objs
        return list(leaving.run_alone(user)), {}, set(), []

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        # Taken before the admin site opens its own transaction, in the order that rolls take them.
        with writing(None):
            return super().delete_view(request, object_id, extra_context)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """The log would keep the name."""
        return []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        leaving.delete_account(obj, by_host=True)
