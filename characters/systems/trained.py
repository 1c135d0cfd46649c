from typing import NamedTuple

from characters.sheets import Sheet, SkillRow
from skills.rules.advancement import Advancement
from skills.rules.builds import Choice, offered
from skills.rules.catalogue import Category, Feat, Origin, OriginKind, Skill
from skills.rules.checks import Check, Term, signed
from skills.rules.odds import curve, in_percent
from skills.rules.refusal import Refusal
from skills.rules.trained import D20Check, point_die
from skills.rules.training import MOST_TRADES, ORIGINS


class Option(NamedTuple):
    """An origin or a category, with what it would train."""

    row: Origin | Category
    categories: tuple[str, ...]
    skills: tuple[str, ...]
    source: str = ""


class OriginChoice(NamedTuple):
    kind: OriginKind
    label: str
    chosen: Origin | None
    options: tuple[Option, ...]


class TrainedSheet(Sheet[Advancement]):
    build_type = Advancement
    initiative = "1d20 # Initiative"
    stand_in_label = "Bonus"

    @property
    def born_to(self) -> list[Origin]:
        return list(filter(None, map(self.build.origin, ORIGINS)))

    @property
    def usual_difficulty(self) -> int:
        """What odds are against until one is picked: the second suggested, as the first is easy."""
        return (self.catalogue.difficulties[:2] or (10,))[-1]

    def is_trained(self, skill: Skill) -> bool:
        return self.build.status(skill).trained

    def has(self, skill: Skill) -> bool:
        """A draft is still choosing, and is promised nothing that is retired."""
        return self.build.finished and self.is_trained(skill)

    def row(self, skill: Skill) -> SkillRow:
        trained, usable, reason = self.build.status(skill)
        status = "trained" if trained else "untrained" if usable else "unusable"
        if skill.passive or not usable:
            figure = "in effect" if usable else "–"
            return SkillRow(
                skill=skill,
                attribute=None,
                number=0,
                figure=figure,
                status=status,
                reason=reason,
                rollable=False,
            )
        check = self.check(skill, difficulty=self.usual_difficulty)
        assert isinstance(check, D20Check)
        return SkillRow(
            skill=skill,
            attribute=self.attribute_for(skill),
            number=check.bonus,
            figure=signed(check.bonus),
            status=status,
            reason=reason,
            terms=check.bonus_terms,
            odds=curve(check, in_percent),
        )

    @property
    def groups(self) -> list[tuple[str, list[SkillRow]]]:
        groups: dict[str, list[SkillRow]] = {
            heading: [] for heading in ("Trained", "Untrained", "Passive", "Unusable")
        }
        for row in self.rows:
            in_effect = row.skill.passive and row.status == "trained"
            groups["Passive" if in_effect else row.status.title()].append(row)
        return [(heading, rows) for heading, rows in groups.items() if rows]

    def _check(
        self,
        skill: Skill,
        attribute: Term | None,
        modifiers: tuple[Term, ...],
        difficulty: int | None,
    ) -> Check:
        trained, usable, reason = self.build.status(skill)
        if not usable:
            raise Refusal(f"{self.character.name} cannot use {skill.name}. {reason}.")
        if skill.passive:
            raise Refusal(f"{skill.name} is passive: it is always in effect, and never rolled.")
        return D20Check(
            level=self.character.level,
            trained=trained,
            attribute=attribute,
            modifiers=modifiers,
            difficulty=difficulty,
        )

    def stand_in(self, number: int) -> Check:
        return D20Check(level=0, trained=False, modifiers=(Term("Bonus", number),))

    def _option(self, row: Origin | Category, source: str = "") -> Option:
        keys = row.categories if isinstance(row, Origin) else (row.key,)
        categories = [self.catalogue.categories[key] for key in keys]
        taught = dict.fromkeys(key for category in categories for key in category.skills)
        skills = offered({key: self.catalogue.skills[key] for key in taught})
        names = tuple(skill.name for skill in skills)
        return Option(row, tuple(category.name for category in categories), names, source)

    @property
    def origins(self) -> list[OriginChoice]:
        rows = offered(self.catalogue.origins)
        return [
            OriginChoice(
                kind,
                label,
                self.build.origin(kind),
                tuple(self._option(row) for row in rows if row.kind == kind),
            )
            for kind, label in ORIGINS.items()
        ]

    @property
    def held_categories(self) -> list[Option]:
        categories = self.catalogue.categories
        return [self._option(categories[key], source) for key, source in self.build.held().items()]

    @property
    def category_options(self) -> list[Option]:
        return [self._option(category) for category in self.build.legal_categories()]

    @property
    def unheld_categories(self) -> list[Category]:
        held = self.build.held()
        return [row for row in offered(self.catalogue.categories) if row.key not in held]

    @property
    def next_levels(self) -> dict[str, int | None]:
        """The level whose category, and whose feat, is to be chosen next."""
        kinds = ("category", "feat")
        return {kind: next(iter(self.build.levels_without(kind)), None) for kind in kinds}

    @property
    def feat_options(self) -> list[tuple[Feat, Skill | None]]:
        return self.build.legal_feats()

    @property
    def point_dice(self) -> dict[str, int]:
        return {"trained": point_die(trained=True), "untrained": point_die(trained=False)}

    @property
    def may_trade(self) -> bool:
        return not self.build.finished and len(self.build.chosen("trade")) < MOST_TRADES

    @property
    def taken(self) -> dict[str, list[tuple[Choice, str]]]:
        """Each choice that can be dropped, with its description, by kind."""
        return {
            kind: [
                (choice, self.build.describe(choice))
                for choice in sorted(self.build.chosen(kind), key=lambda choice: choice.level)
            ]
            for kind in ("trade", "category", "skill", "feat")
        }
