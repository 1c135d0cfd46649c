"""The admin pages that take rules data to and from files."""

from functools import partial
from itertools import product
from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from skills.admin.access import may
from skills.admin.forms import RulesetFileForm, SkillsFileForm, WorkbookForm
from skills.admin.previews import Preview
from skills.documents import LISTS, read_ruleset, write_ruleset
from skills.files.exports import skill_rows, write_workbook
from skills.files.imports import Plan
from skills.files.questions import Questions
from skills.files.shapes import from_json, to_json
from skills.files.spreadsheets import CONTENT_TYPES, write_spreadsheet
from skills.files.transfer import contents, download, faults_of
from skills.models import Category, Ruleset, Skill
from skills.rules.refusal import Refusal
from skills.systems import unread

Admin = ModelAdmin[Any]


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


def export_workbook(admin: Admin, request: HttpRequest, pk: int) -> HttpResponse:
    ruleset = get_object_or_404(admin.get_queryset(request), pk=pk)
    return download(write_workbook(ruleset), f"{ruleset.key}.xlsx", CONTENT_TYPES["xlsx"])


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


def _import_spreadsheet(
    admin: Admin, request: HttpRequest, pk: int, *, skills_only: bool
) -> HttpResponse:
    ruleset = get_object_or_404(admin.get_queryset(request), pk=pk)
    if not all(may(request, *each, ruleset) for each in _needed(ruleset, skills_only)):
        raise PermissionDenied
    form = SkillsFileForm if skills_only else WorkbookForm
    context: dict[str, Any] = {
        "title": f"Import {'skills' if skills_only else 'a workbook'} into {ruleset}",
        "ruleset": ruleset,
        "skills_only": skills_only,
        "form": form(initial={"retire_missing": "retire_missing" in request.POST}),
    }
    if request.method != "POST":
        return _page(admin, request, "upload", **context)
    try:
        preview = Preview.posted(request, skills_only=skills_only)
    except Refusal as refusal:
        return _page(admin, request, "upload", faults=faults_of(refusal), **context)
    questions = Questions(preview.answers)
    try:
        plan = Plan(ruleset, preview.upload, questions)
        if preview.revision and not questions.open:
            plan.carry_out(preview.revision)
            admin.log_change(request, ruleset, f"Imported a spreadsheet: {plan.summary}")
            admin.message_user(request, plan.summary)
            return redirect("admin:skills_ruleset_change", ruleset.pk)
        context |= {"plan": plan, "losses": plan.losses(request.user)}
        shown = str(plan.ruleset.revision)
    except Refusal as refusal:
        context["faults"], shown = faults_of(refusal), ""
        # Another answer may clear the fault.
        if not questions.asked:
            return _page(admin, request, "upload", **context)
    sealed = preview._replace(revision=shown).sealed()
    return _page(admin, request, "preview", questions=questions, previewed=sealed, **context)


import_skills = partial(_import_spreadsheet, skills_only=True)
import_workbook = partial(_import_spreadsheet, skills_only=False)


def _needed(ruleset: Ruleset, skills_only: bool) -> list[tuple[type[Model], str]]:
    if skills_only:
        adds_categories = "categories" not in unread(ruleset.system)
        return [(Skill, "add"), (Skill, "change"), *[(Category, "add")] * adds_categories]
    lists = (model for name, model in LISTS.items() if name not in unread(ruleset.system))
    return [(Ruleset, "change"), *product(lists, ("add", "change"))]
