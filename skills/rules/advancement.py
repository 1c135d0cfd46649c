"""The moves of a Trained d20 build: origins, the trade, categories, feats and the GM's grants."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from skills.rules.builds import Choice, Move, counted, name_of, offered, pick
from skills.rules.catalogue import FeatEffect, OriginKind
from skills.rules.checks import signed
from skills.rules.names import name_key
from skills.rules.refusal import Refusal
from skills.rules.trained import level_bonus
from skills.rules.training import MOST_TRADES, ORIGINS, Training


@dataclass(frozen=True, kw_only=True)
class Advancement(Training):
    named_lists = {
        "sign": "origins",
        "social_class": "origins",
        "skill": "skills",
        "category": "categories",
        "trade": "skills",
        "feat": "feats",
    }

    def remade(self, choice: Choice) -> Choice:
        if choice.kind not in ("category", "feat") or choice.granted:
            return super().remade(choice)
        # A move fills the first level that is owed, and a sheet may have left earlier ones empty.
        earlier = [Choice(kind=choice.kind, level=level) for level in range(1, choice.level)]
        return Training.remade(replace(self, choices=(*self.choices, *earlier)), choice)

    def tolerates(self, choice: Choice) -> bool:
        if choice.kind == "trade":
            untraded = {choice.key, choice.skill} - {"", *self.traded}
            has_room = len(untraded) == 2 and len(self.chosen("trade")) < MOST_TRADES
        else:
            by_level = choice.kind in ("category", "feat")
            has_room = by_level and choice.level in self.levels_without(choice.kind)
        with_it = replace(self, choices=(*self.choices, choice))
        return has_room and not choice.granted and len(with_it.problems()) > len(self.problems())

    def _move_for(self, choice: Choice) -> Move:
        if choice.kind == "trade":
            return Move(kind="trade", keys=(choice.key, choice.skill))
        return super()._move_for(choice)

    def _moves(self) -> Mapping[str, Callable[[Move], tuple[Choice, ...]]]:
        return {
            OriginKind.SIGN: self._choose_origin,
            OriginKind.SOCIAL_CLASS: self._choose_origin,
            "trade": self._trade,
            "category": self._take_category,
            "feat": self._take_feat,
            "grant_category": self._grant_category,
            "grant_skill": self._grant_skill,
            "drop": self._drop,
        }

    def _choose_origin(self, move: Move) -> tuple[Choice, ...]:
        origins = {key: row for key, row in self.catalogue.origins.items() if row.kind == move.kind}
        origin = pick(origins, move.key, ORIGINS[OriginKind(move.kind)])
        return self._instead(Choice(kind=move.kind, key=origin.key))

    def _trade(self, move: Move) -> tuple[Choice, ...]:
        if self.finished:
            raise Refusal("The trade is only open at creation, and this character is finished.")
        if len(move.keys) not in (2, 4) or len(set(move.keys)) != len(move.keys):
            raise Refusal("Choose two different skills for one Skill Point, or four for two.")
        if len(self.chosen("trade")) + len(move.keys) // 2 > MOST_TRADES:
            raise Refusal("You can trade at most twice. Undo a trade to make another.")
        for key in move.keys:
            skill = pick(self.catalogue.skills, key, "skill")
            if key in self.traded or not self.status(skill).trained:
                raise Refusal(f"{skill.name} cannot be traded: it is untrained or already traded.")
        pairs = zip(move.keys[::2], move.keys[1::2], strict=True)
        return self.choices + tuple(Choice(kind="trade", key=a, skill=b) for a, b in pairs)

    def _new_category(self, move: Move) -> str:
        category = pick(self.catalogue.categories, move.key, "category")
        if category.key in self.held():
            raise Refusal(f"{category.name} is already held. Choose another.")
        return category.key

    def _take_category(self, move: Move) -> tuple[Choice, ...]:
        levels = self.levels_without("category")
        if not levels:
            raise Refusal("No category is owed. They come at levels 5, 10 and 15.")
        category = self.catalogue.categories[self._new_category(move)]
        if category not in self.legal_categories():
            basic = name_of(self.catalogue.categories, category.prerequisite)
            raise Refusal(f"{category.name} is Advanced: you must hold {basic} first.")
        return (*self.choices, Choice(kind="category", key=category.key, level=levels[0]))

    def _take_feat(self, move: Move) -> tuple[Choice, ...]:
        levels = self.levels_without("feat")
        if not levels:
            raise Refusal("No feat is owed. The next comes with the next level.")
        choice = Choice(kind="feat", level=levels[0], note=move.note)
        # A listed feat takes effect even when its name was typed.
        listed = {name_key(row.name): row.key for row in offered(self.catalogue.feats)}
        key = move.key if move.keys else listed.get(name_key(move.name))
        if key is None:
            if not move.name:
                raise Refusal("Choose a feat, or type the name of one.")
            return (*self.choices, replace(choice, name=move.name))
        feat = pick(self.catalogue.feats, key, "feat")
        if feat.effect == FeatEffect.RECOVER:
            if move.skill not in self.lost:
                raise Refusal(f"{feat.name} needs a skill that was traded and is still lost.")
            skill = pick(self.catalogue.skills, move.skill, "skill")
            if skill not in self.recoverable:
                raise Refusal(f"{skill.name} would stay untrained, since no category held has it.")
            choice = replace(choice, skill=skill.key)
        return (*self.choices, replace(choice, key=feat.key))

    def _grant_category(self, move: Move) -> tuple[Choice, ...]:
        move.need_gm()
        return (*self.choices, Choice(kind="category", key=self._new_category(move), granted=True))

    def _grant_skill(self, move: Move) -> tuple[Choice, ...]:
        move.need_gm()
        skill = pick(self.catalogue.skills, move.key, "skill")
        if skill.key in self.lost:
            raise Refusal(f"{skill.name} was traded, and only a feat can recover it.")
        if self.status(skill).trained:
            raise Refusal(f"{skill.name} is already trained.")
        return (*self.choices, Choice(kind="skill", key=skill.key, granted=True))

    def _drop(self, move: Move) -> tuple[Choice, ...]:
        choice = next((choice for choice in self.choices if choice.token == move.key), None)
        if choice is None:
            raise Refusal("That choice is no longer on the sheet.")
        if self.finished and choice.kind == "trade":
            raise Refusal("A trade is for good once the character is finished.")
        if self.finished or choice.granted:
            move.need_gm()
        return tuple(other for other in self.choices if other is not choice)

    def at_level(self, level: int) -> Self:
        kept = tuple(choice for choice in self.choices if choice.level <= level)
        return replace(self, level=level, choices=kept)

    def figures(self) -> dict[str, str]:
        return {
            f"{label} bonus": signed(level_bonus(self.level, trained=trained))
            for label, trained in (("Trained", True), ("Untrained", False))
        }

    def missing(self) -> list[str]:
        wanted = {OriginKind.SIGN: "an Ancient Sign", OriginKind.SOCIAL_CLASS: "a Social Class"}
        return [] if self.npc else [what for kind, what in wanted.items() if not self.origin(kind)]

    def owed(self) -> list[str]:
        if self.npc:
            return []
        owed = [f"a category for level {level}" for level in self.levels_without("category")]
        feats = len(self.levels_without("feat"))
        return [*owed, counted(feats, "feat")] if feats else owed

    def next_moves(self) -> list[Move]:
        if self.npc:
            return []
        for kind in ORIGINS:
            if not self.origin(kind):
                origins = offered(self.catalogue.origins)
                return [Move(kind=kind, keys=(row.key,)) for row in origins if row.kind == kind]
        if categories := self.legal_categories():
            return [Move(kind="category", keys=(category.key,)) for category in categories]
        if not self.levels_without("feat"):
            return []
        return [
            Move(kind="feat", keys=(feat.key,), skill=skill.key if skill else "")
            for feat, skill in self.legal_feats()
        ]

    def problems(self) -> list[str]:
        categories, skills = self.catalogue.categories, self.catalogue.skills
        # Once a character is finished, only the GM undoes a choice, and nobody undoes a trade.
        undo = "Have the GM undo" if self.finished else "Undo"
        untrade = "have the GM grant one" if self.finished else "undo that trade"
        problems = [
            *(line for kind in ORIGINS for line in self._unlisted(kind, self.catalogue.origins)),
            *self._unlisted("category", categories),
            *self._unlisted("skill", skills),
            *self._unlisted("feat", self.catalogue.feats),
        ]
        for choice in self.chosen("category"):
            if choice.granted or choice.key not in categories:
                continue
            name, basic = categories[choice.key].name, categories[choice.key].prerequisite
            earlier = self.held(by_level=choice.level - 1)
            if basic and basic not in earlier:
                problems.append(
                    f"{name} is Advanced and needs {name_of(categories, basic)} first. "
                    f"{undo} it and choose again, or have the GM grant that category."
                )
            elif earlier.get(choice.key, "the GM") != "the GM":
                problems.append(f"{name} is held twice. {undo} it at level {choice.level}.")
        problems += [
            f"{name_of(skills, key)} was traded, but no category held has it. "
            f"Hold a category with that skill, or {untrade}."
            for key in self.traded
            if key not in self.taught
        ]
        problems += [
            f"The level {feat.level} feat recovers {name_of(skills, feat.skill)}, "
            f"which {'no category held has' if feat.skill in self.traded else 'was not traded'}. "
            f"{undo} that feat and choose again."
            for feat in self.chosen("feat")
            if feat.skill and not (feat.skill in self.traded and feat.skill in self.taught)
        ]
        if beyond := sum(choice.level > self.level for choice in self.choices):
            otherwise = "have the GM undo" if self.finished else "finish and lose"
            problems.append(
                f"{counted(beyond, 'choice')} came with a level above {self.level}. "
                f"Raise the level, or {otherwise} {'it' if beyond == 1 else 'them'}."
            )
        return problems

    def summary(self) -> dict[str, str]:
        summary = {
            label: name_of(self.catalogue.origins, self.key_of(kind))
            for kind, label in ORIGINS.items()
        }
        for label, kind in (("Traded", "trade"), ("Categories", "category"), ("Skills", "skill")):
            summary[label] = ", ".join(
                self.describe(choice) + (" (granted)" if choice.granted else "")
                for choice in self.chosen(kind)
            )
        for feat in self.chosen("feat"):
            summary[f"Level {feat.level} feat"] = self.describe(feat)
        return summary
