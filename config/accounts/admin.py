from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from config.accounts.models import User

admin.site.site_header = admin.site.site_title = "Boxcars"
admin.site.index_title = "Rules and accounts"


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Where the host shares the work of editing rules, or shuts someone out."""

    fieldsets = [
        (None, {"fields": ["username", "name", "is_active"]}),
        ("Admin site", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    list_display = ["username", "name", "is_staff", "last_login"]
    search_fields = ["username", "name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Deleting here could leave a campaign without a GM, and no line in its history.
        return False
