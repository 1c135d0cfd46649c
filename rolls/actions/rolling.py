"""Rolling a skill or a formula."""

from dataclasses import replace

from django.shortcuts import get_object_or_404

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.cells import cell_of
from characters.changes.operations import Count
from characters.models import Character, Item
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.usables import Usable, find_usable
from characters.visibility import keep_names_hidden, open_character
from rolls.attempts import Aim, Attempt, GmTerms, unlike_defaults
from rolls.clock.spending import spend_time
from rolls.effects import effect_of
from rolls.history.chain import record_roll
from rolls.models import Request, Roll
from rolls.play.consequences import hold, record_with_effects
from rolls.play.contests import observer_skill, oppose
from rolls.play.hidden_names import typed_words
from rolls.play.marks import charge
from rolls.play.settling import close_dice, open_or_close, settle_all
from rolls.play.skill_points import pay_point, require_point
from rolls.play.targets import find_target, point_at
from rolls.play.throwing import new_roll, throw
from skills.rules import resolver
from skills.rules.catalogue import Skill
from skills.rules.checks import Check
from skills.rules.formulas import FormulaRoll, SheetRoll
from skills.rules.notation import parse, recall
from skills.rules.refusal import Refusal
from skills.rules.totals import Formula
from skills.systems import takes_difficulties


def roll(seat: Seat, character_id: str | None, attempt: Attempt) -> Roll:
    """A roll that someone starts for themselves. A formula needs no character."""
    if attempt.gm != GmTerms():
        require_gm(seat)
    with writing(seat.campaign_id):
        character = open_character(seat, character_id) if character_id else None
        return make_roll(seat, character, attempt)


def roll_saved(seat: Seat, character_id: str, item_id: str, attempt: Attempt) -> Roll:
    """Roll a line of a sheet: a saved formula, a weapon, a spell or other gear."""
    with writing(seat.campaign_id):
        character = open_character(seat, character_id)
        item, sheet = get_object_or_404(character.items, pk=item_id), sheet_of(character)
        made = new_roll(seat, character, attempt.visibility)
        if item.kind != Item.Kind.FORMULA:
            return use(seat, made, find_usable(sheet, item_id), attempt)
        formula = recall(item.formula, sheet.vocabulary)
        return roll_formula(seat, made, replace(formula, label=item.name), attempt)


def use(seat: Seat, made: Roll, usable: Usable, attempt: Attempt) -> Roll:
    """Call inside `writing`, with a `new_roll`."""
    sheet, item = usable.sheet, usable.item
    require_in_play(sheet.character, f"use {item.name}")
    usable.require_supply()
    aim = Aim(does=usable.does, is_attack=bool(item.hit), against=item.against)
    made.title, made.stored_aim = item.name, unlike_defaults(aim)
    check = usable.check(attempt.situation)
    if item.hit and isinstance(check, SheetRoll) and not check.parsed.targeted:
        check = replace(check, difficulty=attempt.difficulty)
    throw(seat, made, check, attempt.faces)
    close_dice(made)
    if attempt.target and (target := find_target(sheet, attempt, by_gm=seat.is_gm)):
        point_at(made, target)
    _mind_the_readers(seat, made)
    record_roll(seat, made, Event.ROLLED)
    if supply := usable.supply:
        charge(seat, made, Count(f"{cell_of(supply)}.value", -1))
    return made


def make_roll(
    seat: Seat, character: Character | None, attempt: Attempt, request: Request | None = None
) -> Roll:
    """Call inside `writing`, for a character that the seat may roll."""
    made = new_roll(seat, character, attempt.visibility, request)
    if not attempt.skill:
        if attempt.gm.automatic:
            raise Refusal("A formula has no outcome without its dice, so it cannot be automatic.")
        names = sheet_of(character).vocabulary if character else None
        formula = (recall if request else parse)(attempt.formula, names)
        return roll_formula(seat, made, formula, attempt)
    if character is None:
        raise Refusal("A skill is rolled from a character's sheet.")
    require_in_play(character, "roll skills")
    return _roll_skill(seat, made, sheet_of(character), attempt)


def require_in_play(character: Character, in_order_to: str) -> None:
    if character.retired or not character.finished:
        state = "is retired" if character.retired else "is not finished"
        raise Refusal(f"{character.name} {state}, and so cannot {in_order_to}.")


def _mind_the_readers(seat: Seat, made: Roll) -> None:
    if made.is_read_by_players:
        keep_names_hidden(seat, *typed_words(made))


def roll_formula(seat: Seat, made: Roll, formula: Formula, attempt: Attempt) -> Roll:
    check = FormulaRoll(formula=formula.text, values=formula.values, modifiers=attempt.situation)
    made.title, made.stored_check = formula.label, resolver.describe(check)
    _mind_the_readers(seat, made)
    throw(seat, made, check, attempt.faces)
    close_dice(made)
    record_roll(seat, made, Event.ROLLED)
    return made


def check_for(seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Check:
    if attempt.gm.secret and not takes_difficulties(sheet.catalogue.system):
        raise Refusal("In this system the dice show the verdict. To hide it, choose GM only.")
    return effect_of(skill).check(seat, sheet, skill, attempt)


def _with_any_point(made: Roll, sheet: AnySheet, skill: Skill, check: Check, point: bool) -> Check:
    """A point that is free, or chosen for a blind roll, is rolled with the other dice."""
    if check.point_die and made.request and skill.free_when_asked:
        return check.with_point(free=True)
    if not point:
        return check
    if not (check.point_die and made.is_blind):
        raise Refusal("Only a blind roll takes its Skill Point first. Roll, and then decide.")
    require_point(sheet)
    return check.with_point()


def _roll_skill(seat: Seat, made: Roll, sheet: AnySheet, attempt: Attempt) -> Roll:
    skill, character = sheet.find_check(attempt.skill, is_asked=bool(made.request)), sheet.character
    if made.request is None and sheet.build.max_points and character.is_played_by(seat):
        # Settling these may leave marks that this roll must respect, so it comes first.
        settle_all(seat, character)
    target_is_gms = seat.is_gm or bool(made.request and "target" in made.request.attempt)
    effect = effect_of(skill)
    aim = effect.aim(sheet, skill, attempt, by_gm=target_is_gms)
    check = check_for(seat, sheet, skill, attempt)
    made.skill, made.title, made.stored_aim = skill.key, skill.name, unlike_defaults(aim)
    made.stored_check, made.secret_difficulty = resolver.describe(check), attempt.gm.secret
    _mind_the_readers(seat, made)

    if attempt.gm.automatic:
        made.ruled = True
        made.decide(attempt.gm.automatic)
    else:
        check = _with_any_point(made, sheet, skill, check, attempt.point)
        throw(seat, made, check, attempt.faces)
        open_or_close(made, sheet.points_left)
        made.awaits = Roll.Awaits.OBSERVER if aim.opposed else ""
    effect.judge(sheet, made)
    is_pending = not (made.is_in_force or made.needs_no_verdict)
    made.was_held = is_held = is_pending and bool(effect.mark_to_hold(aim))
    record_with_effects(seat, made, Event.RULED_AUTOMATIC if attempt.gm.automatic else Event.ROLLED)

    if check != check.unspent():
        pay_point(seat, made)
    effect.when_known(seat, made)
    if is_held:
        hold(seat, made)
    if made.awaits == Roll.Awaits.OBSERVER:
        _oppose_if_named(seat, made, sheet, attempt)
    spend_time(seat, made)
    return made


def _oppose_if_named(seat: Seat, made: Roll, sheet: AnySheet, attempt: Attempt) -> None:
    """With no observer, or one who cannot answer in the usual way, it waits for the GM."""
    observer = seat.campaign.characters.get(pk=made.aim.target) if made.aim.target else None
    if attempt.gm.observer_number is None:
        skill = observer_skill(sheet.catalogue, made.skill, attempt.gm.observer_skill)
        if observer is None or not sheet_of(observer).row(skill).rollable:
            return
    oppose(seat, made, sheet, observer, attempt.gm.observer_skill, attempt.gm.observer_number)
