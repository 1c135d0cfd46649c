"""What the commands that export and import rules share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from django.core.management import BaseCommand, CommandError

from config.management.output import write_output
from config.prepare import prepare
from skills.files.imports import Plan, Upload
from skills.files.questions import Question, Questions
from skills.files.transfer import contents
from skills.models import Ruleset
from skills.rules.refusal import Refusal


def add_ruleset_argument(parser: ArgumentParser) -> None:
    parser.add_argument("ruleset", help="a ruleset's key or name, such as x-in-6 or trained")


def ruleset_called(word: str) -> Ruleset:
    prepare()
    rulesets = Ruleset.objects.all()
    for found in (rulesets.filter(key=word), rulesets.filter(name__iexact=word)):
        if len(found) == 1:
            return found[0]
    keys = ", ".join(ruleset.key for ruleset in rulesets)
    raise CommandError(f"No one ruleset is called “{word}”. Use one of these keys: {keys}.")


def output_workbook(data: bytes, file: Path | None) -> None:
    if not file and sys.stdout.isatty():
        raise CommandError("A workbook cannot be shown here. Add --output FILE.")
    write_output([data], file)


def _report(plan: Plan) -> Iterator[str]:
    yield from plan.unread
    for section in plan.sections:
        state = "" if section.differs else " (no change)"
        yield f"{section.title}{state if section.is_in_file else ' (not in the file)'}"
        for name, cells in section.added:
            yield f"  Add {name}"
            yield from (f"    {heading}: {after!r}" for heading, _, after in cells)
        for name, cells in section.changed:
            yield f"  Change {name}"
            yield from (f"    {heading}: {old!r} -> {new!r}" for heading, old, new in cells)
        named = {"Retire": section.retired, "Remove": section.removed, "Keep": section.kept}
        yield from (f"  {verb} {', '.join(names)}" for verb, names in named.items() if names)
    yield from plan.notes
    yield from plan.losses()


def _options(question: Question) -> str:
    lines = (f'  --answer "{question.word}={a}"  {says}' for a, says in question.choices.items())
    return "\n".join([str(question), *lines])


class ImportCommand(BaseCommand):
    skills_only: ClassVar[bool]
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_ruleset_argument(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show what would change")
        parser.add_argument(
            "--replace",
            "--retire-missing",
            action="store_true",
            help="in each list that the file has, retire the rows that it leaves out",
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="WORD=NAME",
            help="what a near miss stands for; WORD=WORD says that it is no slip",
        )

    def handle(self, *args: Any, ruleset: str, file: Path, dry_run: bool, **options: Any) -> None:
        target = ruleset_called(ruleset)
        answers = dict(answer.partition("=")[::2] for answer in options["answer"])
        try:
            with file.open("rb") as opened:
                upload = Upload(contents(opened), file.name, self.skills_only, options["replace"])
            plan = self._plan(target, upload, answers)
            report = list(_report(plan))
            if not dry_run:
                plan.carry_out()
        except (Refusal, OSError) as error:
            raise CommandError(f"Nothing was imported.\n{error}") from error
        summary = f"{'Dry run, nothing saved: ' if dry_run else ''}{plan.summary}"
        self.stdout.write("\n".join([*report, summary]))

    def _plan(self, ruleset: Ruleset, upload: Upload, answers: dict[str, str]) -> Plan:
        """Questions come before faults, since an answer may clear a fault."""
        while True:
            questions = Questions(answers)
            try:
                plan = Plan(ruleset, upload, questions)
                questions.insist()
                return plan
            except Refusal:
                if not questions.open:
                    raise
            if not sys.stdin.isatty():
                raise Refusal("\n".join(map(_options, questions.open.values())))
            answers |= {id_: self._ask(question) for id_, question in questions.open.items()}

    def _ask(self, question: Question) -> str:
        numbered = {str(n): answer for n, answer in enumerate(question.choices, start=1)}
        menu = "".join(f"  {n}. {question.choices[answer]}\n" for n, answer in numbered.items())
        self.stderr.write(f"{question}\n{menu}Type a number: ", style_func=str, ending="")
        if answer := numbered.get(sys.stdin.readline().strip()):
            return answer
        raise Refusal("That is none of those numbers.")
