"""What a spreadsheet would change in a ruleset's skills, and the making of that change."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from django.db import transaction
from openpyxl.utils import get_column_letter

from skills.files.checking import Checker, repeated_names
from skills.files.columns import COLUMNS, NOTHING, Layout, read_modifiers, read_value
from skills.files.skill_lists import Listing, SkillList
from skills.files.spreadsheets import Line
from skills.files.transfer import MOST_FAULTS, MOST_ROWS, Faults
from skills.models import Category, CategorySkill, QuickModifier, Ruleset, Skill
from skills.models.keys import key_from
from skills.rules.builds import counted
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

_LINKS = ("categories", "opposed_by", "quick_modifiers")
_FIELDS = [name for name in COLUMNS if name not in ("key", *_LINKS)]


class Difference(NamedTuple):
    listing: Listing
    is_new: bool
    cells: list[tuple[str, str | int, str | int]]  # Column, before and after.


class Plan:
    """Made only if the whole file is sound. Making it writes nothing."""

    def __init__(self, ruleset: Ruleset, layout: Layout, *, retire_missing: bool = False) -> None:
        self.layout = layout
        self.skills = skills = SkillList(ruleset)
        self.new_categories: list[Category] = []
        self.notes = [f"The column “{text[:80]}” is not read." for text in layout.ignored]
        self._checker = Checker()
        self._faults: list[tuple[int, str]] = []
        self._lines: dict[str, Line] = {}  # By the key of the skill that each one describes.
        self._known_categories = dict(skills.categories.by_name)
        before = {key: skills.cells(listing) for key, listing in skills.listings.items()}

        # Keys first, so that a row with none cannot take a skill or a key that another names.
        for line in sorted(layout.lines, key=lambda line: not self._cell(line, "key")):
            self._read(line)
        for key, listing in skills.listings.items():
            if retire_missing and key not in self._lines:
                listing.skill.retired = True
        skills.index_skills()
        if "opposed_by" in layout.columns:
            for key, line in self._lines.items():
                with self._reading(line, "opposed_by"):
                    self._set_opponent(skills.listings[key], self._cell(line, "opposed_by"))
        self._check_together()
        if self._faults:
            raise self._refusal()

        blank = skills.cells(Listing(Skill()))
        self.differences = []
        for key, listing in skills.listings.items():
            old, new = before.get(key, blank), skills.cells(listing)
            if cells := [(name, old[name], new[name]) for name in new if old[name] != new[name]]:
                self.differences.append(Difference(listing, key not in before, cells))

    @property
    def summary(self) -> str:
        added = sum(difference.is_new for difference in self.differences)
        changed = len(self.differences) - added
        same = len(self.skills.listings) - added - changed
        return f"{counted(added, 'skill')} added, {changed} changed, {same} unchanged."

    def _cell(self, line: Line, column: str) -> str:
        at = self.layout.columns.get(column, len(line.cells))
        return line.cells[at] if at < len(line.cells) else ""

    def _fault(self, line: Line, column: str, reason: str) -> None:
        self._faults.append((line.number, f"Row {line.number}, column {column}: {reason}"))
        if len(self._faults) > MOST_FAULTS:
            raise self._refusal()

    def _refusal(self) -> Faults:
        return Faults([fault for _, fault in sorted(self._faults, key=lambda fault: fault[0])])

    @contextmanager
    def _reading(self, line: Line, column: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._fault(line, column, str(refusal))

    def _read(self, line: Line) -> None:
        if len(line.cells) > len(self.layout.heading.cells):
            reason = "It has no heading. If a cell holds the separator, put that cell in quotes."
            return self._fault(line, get_column_letter(len(line.cells)), reason)
        if not self._cell(line, "name"):
            return self._fault(line, "name", "A skill needs a name.")
        listing = self._listing(line)
        skill = listing.skill
        if earlier := self._lines.get(skill.key):
            column = "key" if self._cell(line, "key") else "name"
            return self._fault(line, column, f"Row {earlier.number} is also for {skill.name}.")
        self._lines[skill.key] = line
        faults = len(self._faults)
        for column in self.layout.columns:
            with self._reading(line, column):
                self._set(listing, column, self._cell(line, column))
        if len(self._faults) == faults:
            for fields, reason in self._checker.faults(skill):
                shown = (name for name in fields if name in self.skills.columns)
                self._fault(line, " or ".join(shown), reason)
        if skill.retired and "retired" not in self.layout.columns:
            self.notes.append(f"{skill.name} stays retired. A “retired” column can bring it back.")
        return None

    def _listing(self, line: Line) -> Listing:
        """The skill with the row's key or, if it has no key, its name. Failing that, a new one."""
        index, key, name = self.skills.skills, self._cell(line, "key"), self._cell(line, "name")
        skill = index.keyed(key) if key else index.by_name.get(name_key(name))
        if (
            skill
            and not key
            and self._lines.get(skill.key)
            and name_key(skill.name) != name_key(name)
        ):
            skill = None  # Another row has renamed it, which frees the name.
        if skill is None:
            key = key or key_from(name, index.by_key)
            skill = Skill(ruleset=self.skills.ruleset, key=key, name=" ".join(name.split()))
            index.add(skill)
            self.skills.listings[key] = Listing(skill)
        return self.skills.listings[skill.key]

    def _set(self, listing: Listing, column: str, text: str) -> None:
        if column not in self.skills.columns:
            if text.casefold() not in NOTHING and (column in _LINKS or read_value(column, text)):
                system = self.skills.ruleset.get_system_display()
                raise Refusal(f"{system} has no use for this. Leave it empty.")
        elif column == "categories":
            found = map(self._category, self.skills.categories.split(text))
            listing.categories = list({category.key: category for category in found}.values())
        elif column == "quick_modifiers":
            listing.quick_modifiers = read_modifiers(text)
            for quick in listing.quick_modifiers:
                for _, reason in self._checker.faults(quick):
                    raise Refusal(f"{quick.label}: {reason}")
        elif column in _FIELDS:
            value, held = read_value(column, text), getattr(listing.skill, column)
            # A name in another case is the same name, not a change to what players read.
            if column not in ("name", "subject") or str(value).casefold() != held.casefold():
                setattr(listing.skill, column, value)

    def _category(self, name: str) -> Category:
        index = self.skills.categories
        if category := index.find(name):
            return category
        if near := get_close_matches(name_key(name), self._known_categories, 1, 0.85):
            raise Refusal(
                f"There is no category “{name}”. Is it {self._known_categories[near[0]]}? "
                "If it is a new one, add it under Categories first."
            )
        if len(index.by_key) >= MOST_ROWS:
            raise Refusal(f"A ruleset holds at most {MOST_ROWS:,} categories.")
        category = Category(
            ruleset=self.skills.ruleset, name=name, key=key_from(name, index.by_key)
        )
        for _, reason in self._checker.faults(category):
            raise Refusal(reason)
        index.add(category)
        self.new_categories.append(category)
        return category

    def _set_opponent(self, listing: Listing, name: str) -> None:
        named = name.casefold() not in NOTHING
        listing.opponent = self.skills.skills.find(name) if named else None
        if named and listing.opponent is None:
            raise Refusal(f"No skill is called “{name[:80]}”, in the file or in the ruleset.")

    def _check_together(self) -> None:
        listings, ruleset = self.skills.listings.values(), self.skills.ruleset
        if len(listings) > MOST_ROWS:
            raise Refusal(
                f"With those it has, {ruleset} would pass the limit of {MOST_ROWS:,} skills."
            )
        for first, second in repeated_names(listing.skill for listing in listings):
            ours, other = (second, first) if second.key in self._lines else (first, second)
            if line := self._lines.get(ours.key):
                reason = f"The skill with the key “{other.key}” is also called {other.name}."
                self._fault(line, "name", reason)
        for listing in listings:
            skill, opponent = listing.skill, listing.opponent
            if opponent and (reason := opponent.cannot_observe(ruleset.pk)):
                if "opposed_by" in self.layout.columns and skill.key in self._lines:
                    self._fault(self._lines[skill.key], "opposed_by", reason)
                else:
                    self._must_stay_a_check(opponent, f"It opposes {skill}")
            if skill.pk and skill.pk == ruleset.observer_skill_id and not skill.is_check:
                self._must_stay_a_check(skill, "Observers roll it")

    def _must_stay_a_check(self, skill: Skill, why: str) -> None:
        if line := self._lines.get(skill.key):
            column = "passive" if skill.passive else "effect"
            self._fault(line, column, f"{why}, so {skill} must stay a check.")


def import_skills(
    ruleset: Ruleset, layout: Layout, *, retire_missing: bool = False, revision: str = ""
) -> Plan:
    """All or nothing. `revision` is the ruleset's when a preview was shown."""
    ruleset = Ruleset.objects.get(pk=ruleset.pk)
    # Planned before the transaction, which on SQLite holds up every roll.
    plan = Plan(ruleset, layout, retire_missing=retire_missing)
    with transaction.atomic():
        now = Ruleset.objects.select_for_update().get(pk=ruleset.pk).revision
        if now != ruleset.revision or revision not in ("", str(now)):
            raise Refusal(f"{ruleset} has changed since the file was read. Import it again.")
        Category.objects.bulk_create(plan.new_categories)
        _save([difference.listing for difference in plan.differences])
    return plan


def _save(listings: list[Listing]) -> None:
    skills = [listing.skill for listing in listings]
    stored = [skill for skill in skills if skill.pk]
    CategorySkill.objects.filter(skill__in=stored).delete()
    QuickModifier.objects.filter(skill__in=stored).delete()
    Skill.objects.bulk_save(skills, _FIELDS)
    # Only now has every opponent an id.
    moved = [
        each
        for each in listings
        if each.skill.opposed_by_id != (each.opponent and each.opponent.pk)
    ]
    for listing in moved:
        listing.skill.opposed_by = listing.opponent
    Skill.objects.bulk_save([listing.skill for listing in moved], ["opposed_by"])
    CategorySkill.objects.bulk_create(
        CategorySkill(category=category, skill=listing.skill)
        for listing in listings
        for category in listing.categories
    )
    QuickModifier.objects.bulk_create(
        QuickModifier(skill=listing.skill, label=quick.label, value=quick.value)
        for listing in listings
        for quick in listing.quick_modifiers
    )
