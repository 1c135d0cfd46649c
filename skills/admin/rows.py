"""What the pages of every list share: a row is added within one ruleset, and stays in it."""

from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.response import TemplateResponse

from skills.admin.base import RulesAdmin
from skills.admin.forms import RowForm
from skills.admin.trials import consistent, older_faults
from skills.documents import settle
from skills.files.transfer import Faults
from skills.models import Row, Ruleset

NAMING = ("ruleset", "name", "description")
LISTING = ("position", "retired", "key")

_FAULTS = "boxcars.faults"


class RulesetFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        self.rulesets = [(each.pk, each.name) for each in model_admin.rulesets(request)]
        return self.rulesets

    def has_output(self) -> bool:
        # A filter that is not drawn is not applied either, and links here rely on it.
        return len(self.rulesets) > 1 or bool(self.used_parameters)


class RowAdmin(RulesAdmin):
    form = RowForm
    actions = ["retire"]
    ordering = ["ruleset", *Row.Meta.ordering]
    search_fields = [*RulesAdmin.search_fields, "description"]
    list_filter: ClassVar[Any] = [("ruleset", RulesetFilter), "retired"]
    list_select_related = ["ruleset"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self._may(request, "add", None)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self._may(request, "delete", obj)

    @admin.display(boolean=True, ordering="-retired")
    def offered(self, row: Row) -> bool:
        return not row.retired

    @admin.action(description="Retire selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[Row]) -> None:
        leaving = set(rows.filter(retired=False))
        if not all(self.has_change_permission(request, row) for row in leaving):
            raise PermissionDenied
        try:
            with consistent(row.ruleset for row in leaving):
                if reason := self.model.why_needed(leaving):
                    raise Faults([reason])
                for row in leaving:
                    self.log_change(request, row, "Retired.")
                count = rows.update(retired=True)
        except Faults as faults:
            self.message_user(request, f"Nothing was retired. {faults}", messages.ERROR)
            return
        self.message_user(
            request, f"Retired {count}. To bring one back, open it and untick Retired."
        )

    def _ruleset(self, request: HttpRequest, row: Row | None = None) -> Ruleset | None:
        """The row's own, or the one asked for, or the list's filter, or the only one there is."""
        if row:
            return row.ruleset
        filters = QueryDict(request.GET.get("_changelist_filters", ""))
        wanted = request.GET.get("ruleset") or filters.get("ruleset__id__exact")
        possible = list(self.rulesets(request, "add"))
        if not wanted and len(possible) == 1:
            return possible[0]
        return next((each for each in possible if str(each.pk) == wanted), None)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if ruleset := self._ruleset(request):
            return super().add_view(request, f"?ruleset={ruleset.pk}", extra_context)
        context = {
            **self.admin_site.each_context(request),
            "title": f"Add a {self.opts.verbose_name} to which ruleset?",
            "rulesets": list(self.rulesets(request, "add")),
        }
        return TemplateResponse(request, "admin/skills/choose_ruleset.html", context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A save that is taken back is submitted again, to a form that now knows its faults."""
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Faults as faults:
            request.META[_FAULTS] = faults.faults
            return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        form.excused = older_faults(obj.ruleset)
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        settle(form.instance.ruleset, form.excused)

    def get_fieldsets(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        return self.fieldsets_for(self._ruleset(request, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        return ["ruleset", "key"] if obj else ["ruleset"]

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.ruleset, form.faults = self._ruleset(request, obj), request.META.get(_FAULTS, ())
        return form

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        in_use = [
            f"A campaign plays by {row.ruleset}, so its sheets may name {row}. Retire it instead."
            for row in objs
            if row.ruleset.in_use
        ]
        needed = [reason] if (reason := self.model.why_needed(set(objs))) else []
        return deleted, counts, lacking, in_use or needed or protected or self._named(objs)

    def _named(self, rows: Collection[Row]) -> list[str]:
        """The faults that deleting these rows would leave in the others."""
        with transaction.atomic():
            try:
                with consistent(row.ruleset for row in rows):
                    self.model.objects.filter(pk__in=[row.pk for row in rows]).delete()
            except Faults as faults:
                return faults.faults
            transaction.set_rollback(True)
        return []
