"""The admin pages that take rules data to and from files."""

from typing import Any

from django.conf import settings
from django.contrib.admin import ModelAdmin
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from skills.admin.access import may
from skills.admin.forms import RulesetFileForm, SkillsFileForm
from skills.documents import read_ruleset, write_ruleset
from skills.files import skill_imports
from skills.files.columns import Layout, find_layout
from skills.files.shapes import from_json, to_json
from skills.files.skill_lists import skill_rows
from skills.files.spreadsheets import CONTENT_TYPES, Line, read_spreadsheet, write_spreadsheet
from skills.files.transfer import contents, download, faults_of
from skills.models import Category, Row, Ruleset, Skill
from skills.rules.refusal import Refusal

Admin = ModelAdmin[Any]

_SALT = "skills.import"


def _page(admin: Admin, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    context |= {**admin.admin_site.each_context(request), "opts": admin.opts}
    status = 422 if context.get("faults") else 200
    return TemplateResponse(request, f"admin/skills/{name}.html", context, status=status)


def export_ruleset(admin: Admin, request: HttpRequest, pk: int) -> HttpResponse:
    ruleset = get_object_or_404(admin.get_queryset(request), pk=pk)
    return download(to_json(write_ruleset(ruleset)), f"{ruleset.key}.json", "application/json")


def export_skills(admin: Admin, request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    ruleset = get_object_or_404(admin.get_queryset(request), pk=pk)
    if kind not in CONTENT_TYPES:
        raise Http404
    data = write_spreadsheet(skill_rows(ruleset), kind)
    return download(data, f"{ruleset.key}-skills.{kind}", CONTENT_TYPES[kind])


def import_ruleset(admin: Admin, request: HttpRequest) -> HttpResponse:
    if not admin.has_add_permission(request):
        raise PermissionDenied
    context: dict[str, Any] = {"title": "Import a ruleset", "form": RulesetFileForm()}
    if request.method != "POST":
        return _page(admin, request, "upload", **context)
    try:
        ruleset = read_ruleset(from_json(contents(request.FILES.get("file"))))
    except Refusal as refusal:
        return _page(admin, request, "upload", faults=faults_of(refusal), **context)
    admin.log_addition(request, ruleset, "Imported from a file.")
    admin.message_user(request, f"Imported {ruleset}.")
    return redirect("admin:skills_ruleset_change", ruleset.pk)


def import_skills(admin: Admin, request: HttpRequest, pk: int) -> HttpResponse:
    ruleset = get_object_or_404(admin.get_queryset(request), pk=pk)
    needed: list[tuple[type[Row], str]] = [(Skill, "add"), (Skill, "change")]
    if ruleset.categories.exists():
        needed.append((Category, "add"))
    if not all(may(request, model, action, ruleset) for model, action in needed):
        raise PermissionDenied
    form = SkillsFileForm(initial={"retire_missing": "retire_missing" in request.POST})
    context = {"title": f"Import skills into {ruleset}", "ruleset": ruleset, "form": form}
    try:
        if "previewed" in request.POST:
            return _confirm(admin, request, ruleset)
        if request.method == "POST":
            return _page(admin, request, "preview", **_preview(request, ruleset), **context)
    except Refusal as refusal:
        context["faults"] = faults_of(refusal)
    return _page(admin, request, "upload", **context)


def _preview(request: HttpRequest, ruleset: Ruleset) -> dict[str, Any]:
    layout = find_layout(read_spreadsheet(contents(request.FILES.get("file"))))
    retire_missing = "retire_missing" in request.POST
    plan = skill_imports.Plan(ruleset, layout, retire_missing=retire_missing)
    # The page carries the rows, so the server keeps no upload and any process can finish the job.
    previewed = [layout, retire_missing, str(ruleset.revision)]
    sealed = signing.dumps(previewed, salt=_SALT, compress=True)
    if len(sealed) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 1000:
        raise Refusal("That is too much text to preview at once. Import it as two files.")
    return {"plan": plan, "previewed": sealed}


def _confirm(admin: Admin, request: HttpRequest, ruleset: Ruleset) -> HttpResponse:
    try:
        rows, retire_missing, revision = signing.loads(request.POST["previewed"], salt=_SALT)
    except signing.BadSignature as error:
        raise Refusal("That preview did not arrive whole. Preview the file again.") from error
    columns, heading, lines = rows
    layout = Layout(columns, Line(*heading), [Line(*line) for line in lines])
    plan = skill_imports.import_skills(
        ruleset, layout, retire_missing=retire_missing, revision=revision
    )
    admin.log_change(request, ruleset, f"Imported skills: {plan.summary}")
    admin.message_user(request, plan.summary)
    return redirect("admin:skills_ruleset_change", ruleset.pk)
