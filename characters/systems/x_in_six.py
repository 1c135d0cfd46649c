from characters.sheets import Sheet, SkillRow
from skills.rules.builds import offered
from skills.rules.catalogue import CharacterClass, Skill
from skills.rules.checks import Check, Term
from skills.rules.formulas import SneakAttack
from skills.rules.numbers import write_numbers
from skills.rules.odds import curve, in_six
from skills.rules.ranks import Ranks
from skills.rules.refusal import Refusal
from skills.rules.totals import Formula
from skills.rules.x_in_six import RANKS, TOP_RANK, RankCheck


class XInSixSheet(Sheet[Ranks]):
    build_type = Ranks
    initiative = "1d6 # Initiative"
    stand_in_label = "Rank"

    @property
    def title(self) -> str:
        character_class = self.build.character_class
        return f"{character_class.name if character_class else 'Level'} {self.character.level}"

    @property
    def classes(self) -> tuple[tuple[CharacterClass, str], ...]:
        """Each with the free ranks that it starts with."""
        skills = {skill.key: skill for skill in offered(self.catalogue.skills)}

        def free(row: CharacterClass) -> str:
            ranks = tuple((key, rank) for key, rank in row.at(1).ranks if key in skills)
            return write_numbers(ranks, skills, signs=False)

        return tuple((row, free(row)) for row in offered(self.catalogue.classes))

    @property
    def rank_rows(self) -> list[tuple[SkillRow, int]]:
        """Each with the rank that the class gives it."""
        return [(row, self.build.free_rank(row.skill.key)) for row in self.rows]

    @property
    def has_no_ranks_to_choose(self) -> bool:
        """A draft with no skill points is spared the list."""
        return not (self.build.finished or self.build.points_left or self.build.chosen("rank"))

    def has(self, skill: Skill) -> bool:
        """A draft is promised no free rank in a retired skill."""
        unearned = RANKS[0] if self.build.finished else self.build.free_rank(skill.key)
        return self.build.rank(skill.key) > unearned

    def row(self, skill: Skill) -> SkillRow:
        rank = self.build.rank(skill.key)
        if skill.multiplies_damage:
            return SkillRow(skill=skill, attribute=None, number=rank, figure=f"×{rank}")
        check = self.check(skill)
        odds = None if skill.is_always_opposed else curve(check, in_six)
        return SkillRow(
            skill=skill,
            attribute=self.attribute_for(skill),
            number=rank,
            figure=odds.at(0) if odds else f"rank {rank}",
            terms=check.terms,
            odds=odds,
        )

    def _check(
        self,
        skill: Skill,
        attribute: Term | None,
        modifiers: tuple[Term, ...],
        difficulty: int | None,
    ) -> Check:
        if difficulty is not None:
            raise Refusal("X-in-6 has no difficulties. Use a situational modifier instead.")
        return RankCheck(
            rank=self.build.rank(skill.key),
            attribute=attribute,
            modifiers=modifiers,
            no_sure_things=self.catalogue.no_sure_things,
            heals=skill.heals,
            two_dice_harm=self.catalogue.two_dice_harm,
        )

    def attack(self, skill: Skill, damage: Formula) -> Check:
        return SneakAttack(
            formula=damage.text,
            values=damage.values,
            rank=self.build.rank(skill.key),
            modifiers=self.standing_modifiers(skill),
        )

    def stand_in(self, number: int) -> Check:
        if number not in RANKS:
            raise Refusal(f"An observer's rank runs from {RANKS[0]} to {TOP_RANK}.")
        return RankCheck(rank=number, no_sure_things=self.catalogue.no_sure_things)
