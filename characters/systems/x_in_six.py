from characters.sheets import Sheet, SkillRow
from skills.rules.builds import offered
from skills.rules.catalogue import CharacterClass, Skill
from skills.rules.checks import Check, Term
from skills.rules.formulas import SneakAttack
from skills.rules.odds import curve
from skills.rules.ranks import Ranks
from skills.rules.refusal import Refusal
from skills.rules.totals import Formula
from skills.rules.x_in_six import RANKS, TOP_RANK, RankCheck


class XInSixSheet(Sheet[Ranks]):
    build_type = Ranks
    initiative = "1d6 # Initiative"
    stand_in_label = "Rank"

    @property
    def tagline(self) -> str:
        character_class = self.build.character_class
        return f"{character_class.name if character_class else 'Level'} {self.character.level}"

    @property
    def classes(self) -> tuple[CharacterClass, ...]:
        return tuple(offered(self.catalogue.classes))

    @property
    def rank_rows(self) -> list[SkillRow]:
        """A retired skill is listed while it holds points, so that they can be taken back."""
        skills = self.catalogue.skills.values()
        stranded = [s for s in skills if s.retired and self.build.rank(s.key) > RANKS[0]]
        return [*self.rows, *map(self.row, stranded)]

    def row(self, skill: Skill) -> SkillRow:
        rank = self.build.rank(skill.key)
        if skill.multiplies_damage:
            return SkillRow(skill=skill, attribute=None, number=rank, figure=f"×{rank}")
        check = self.check(skill)
        odds = None if skill.is_always_opposed else curve(check)
        return SkillRow(
            skill=skill,
            attribute=self.attribute_for(skill),
            number=rank,
            figure=f"{odds.at(0)}%" if odds else f"rank {rank}",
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
