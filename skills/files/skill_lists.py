"""A ruleset's skills, held in memory as a spreadsheet shows them."""

from dataclasses import dataclass, field

from skills.files.columns import COLUMNS, Index, write_modifiers, write_value
from skills.files.spreadsheets import Cells, tidy
from skills.models import Category, CategorySkill, QuickModifier, Ruleset, Skill
from skills.rules.refusal import Refusal
from skills.systems import unread


@dataclass(eq=False)
class Listing:
    """A skill, and what other tables hold about it."""

    skill: Skill
    opponent: Skill | None = None
    categories: list[Category] = field(default_factory=list)
    quick_modifiers: list[QuickModifier] = field(default_factory=list)


class SkillList:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.columns = [name for name in COLUMNS if name not in unread(ruleset.system, "skill")]
        by_id = {skill.pk: Listing(skill) for skill in ruleset.skills.all()}
        categories = {category.pk: category for category in ruleset.categories.all()}
        for listing in by_id.values():
            if opponent := by_id.get(listing.skill.opposed_by_id or 0):
                listing.opponent = opponent.skill
        # The filters on `by_id` pass over a row that was added between these queries.
        for link in CategorySkill.objects.filter(skill__ruleset=ruleset):
            if link.skill_id in by_id and link.category_id in categories:
                by_id[link.skill_id].categories.append(categories[link.category_id])
        for quick in QuickModifier.objects.filter(skill__ruleset=ruleset):
            if quick.skill_id in by_id:
                by_id[quick.skill_id].quick_modifiers.append(quick)
        self.listings = {listing.skill.key: listing for listing in by_id.values()}
        self.categories = Index(categories.values())
        self.index_skills()

    def index_skills(self) -> None:
        self.skills = Index(listing.skill for listing in self.listings.values())

    def cells(self, listing: Listing) -> dict[str, str | int]:
        links = {
            "categories": ", ".join(sorted(map(self.categories.label, listing.categories))),
            "opposed_by": self.skills.label(listing.opponent) if listing.opponent else "",
            "quick_modifiers": write_modifiers(listing.quick_modifiers),
            "description": tidy(listing.skill.description),
        }
        return {
            name: links[name] if name in links else write_value(getattr(listing.skill, name))
            for name in self.columns
        }


def skill_rows(ruleset: Ruleset) -> Cells:
    skills = SkillList(ruleset)
    return [skills.columns, *([*skills.cells(each).values()] for each in skills.listings.values())]


def ruleset_called(word: str) -> Ruleset:
    rulesets = Ruleset.objects.all()
    for found in (rulesets.filter(key=word), rulesets.filter(name__iexact=word)):
        if len(found) == 1:
            return found[0]
    keys = ", ".join(ruleset.key for ruleset in rulesets)
    raise Refusal(f"No one ruleset is called “{word}”. Use one of these keys: {keys}.")
