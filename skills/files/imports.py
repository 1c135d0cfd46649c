"""What a spreadsheet would do to a ruleset, and the doing of it: all, or nothing."""

from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from django.db import transaction
from django.dispatch import Signal

from skills.documents import settle, shipped_document, write_ruleset
from skills.files import soundness
from skills.files.differences import section
from skills.files.drafts import Draft
from skills.files.layouts import Layout
from skills.files.memberships import mirrored
from skills.files.questions import Questions
from skills.files.saving import save
from skills.files.spreadsheets import SHEET, read_spreadsheet
from skills.files.tables import skill_list, workbook_tables
from skills.files.transfer import Faults
from skills.models import Ruleset
from skills.rules.builds import counted, offered
from skills.rules.consistency import faults
from skills.rules.names import name_key
from skills.rules.refusal import Refusal
from skills.values import catalogue_from

# Sent with `ruleset`, the `catalogue` that it would have and the `user` who asks, if any. Each
# receiver returns sentences about what would be lost. Sheets lie above this app.
weighing = Signal()


class Upload(NamedTuple):
    data: bytes
    name: str = ""
    skills_only: bool = False
    replace: bool = False


class Plan:
    """Made only if the whole file is sound. Making it writes nothing, so it holds up no roll."""

    def __init__(self, ruleset: Ruleset, upload: Upload, questions: Questions) -> None:
        self.ruleset = ruleset = Ruleset.objects.get(pk=ruleset.pk)
        self.upload, self.questions = upload, questions
        tables = workbook_tables(ruleset.system)
        # A CSV file is one sheet, which its name may name.
        stem, titles = PurePath(upload.name).stem, {name_key(table.title) for table in tables}
        sheets = read_spreadsheet(upload.data, stem if name_key(stem) in titles else SHEET)
        layout = Layout(sheets, questions)
        if upload.skills_only:
            tables = (skill_list(ruleset.system), *tables[1:])
            layout.find_skill_list(tables[0])
        else:
            layout.find_sheets(tables)
        before = mirrored(write_ruleset(ruleset))
        self._draft = draft = Draft(before, layout, replace=upload.replace)
        soundness.check(draft, ruleset)
        self._drop_starter_notice()
        self.catalogue = catalogue_from(draft.document)
        if found := faults(self.catalogue):
            # A fault that the ruleset has already is not the file's.
            older = faults(catalogue_from(before))
            if new := [fault for fault in found if fault not in older]:
                raise Faults(new)
        self._excused = found
        self.unread = layout.unread
        self.sections = [
            each
            for each in (section(draft, table) for table in tables)
            if each.is_in_file or each.differs or (each.kept and not upload.skills_only)
        ]

    def _drop_starter_notice(self) -> None:
        """It says whose the lists are, which is untrue once they have been replaced."""
        document = self._draft.document
        starter = shipped_document(self.ruleset.system).get("notice", "").partition(". ")[0]
        if self._draft.retiring["skills"] and starter and document["notice"].startswith(starter):
            document["notice"] = ""

    @property
    def differs(self) -> bool:
        return any(each.differs for each in self.sections)

    @property
    def summary(self) -> str:
        only = self.upload.skills_only
        sections = self.sections[:1] if only else self.sections
        added, changed, retired, removed = (
            sum(len(getattr(each, name)) for each in sections)
            for name in ("added", "changed", "retired", "removed")
        )
        counts = [f"{counted(added, 'skill' if only else 'row')} added", f"{changed} changed"]
        counts += [f"{n} {what}" for n, what in ((retired, "retired"), (removed, "removed")) if n]
        return f"{', '.join(counts)}, {sum(each.unchanged for each in sections)} unchanged."

    @cached_property
    def notes(self) -> list[str]:
        """What is allowed, and may not have been meant."""
        notes, catalogue = self._draft.notes, self.catalogue
        notes += [
            f"{entry['name']} stays retired. A “retired” column can bring it back."
            for _, record, entry in self._draft.read
            if entry.get("retired") and "retired" not in record.cells
        ]
        in_play = {skill.key for skill in offered(catalogue.skills)}
        training = {row.key for row in offered(catalogue.categories) if in_play & {*row.skills}}
        notes += [
            f"{origin.name} would train a new character in no skill."
            for origin in offered(catalogue.origins)
            if not training & {*origin.categories}
        ]
        return list(dict.fromkeys(notes))

    def losses(self, user: Any = None) -> list[str]:
        if not self.differs:
            return []
        answers = weighing.send(Plan, ruleset=self.ruleset, catalogue=self.catalogue, user=user)
        return [loss for _, losses in answers for loss in losses or ()]

    def carry_out(self, revision: str = "") -> None:
        """`revision` is the ruleset's when a preview was shown."""
        self.questions.insist()
        with transaction.atomic():
            now = Ruleset.objects.select_for_update().get(pk=self.ruleset.pk).revision
            if now != self.ruleset.revision or revision not in ("", str(now)):
                raise Refusal(
                    f"{self.ruleset} has changed since the file was read. Import it again."
                )
            save(self.ruleset, self._draft.before, self._draft.document)
            settle(Ruleset.objects.get(pk=self.ruleset.pk), self._excused)
