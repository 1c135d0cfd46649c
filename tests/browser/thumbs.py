"""A small phone, and a thumb that counts its taps and never scrolls."""

from playwright.sync_api import expect

from tests.browser.group import connected, settled

SMALL_PHONE = {"width": 360, "height": 640}
# Whether all of an element is on the screen, with nothing over its top or bottom.
IS_IN_VIEW = """(element) => {
    const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
    const isAt = (top) => element.contains(document.elementFromPoint(x + width / 2, top));
    const fits = width && x >= 0 && y >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    return Boolean(fits && isAt(y + 3) && isAt(bottom - 3));
}"""
EQUIP = """
from characters.actions.items import add_item, add_list, edit_item
from characters.actions.sheet import choose, set_field
from characters.models import Character
from skills.rules.builds import Move
maud = Character.objects.get(name="Maud")
seat = maud.owner
for skill, rank in (("climb", 3), ("sneak-attack", 3)):
    choose(seat, maud.pk, Move(kind="rank", keys=(skill,), rank=rank))
add_list(seat, maud.pk, "gear", "leather, short sword, short bow, dagger, 14 arrows, 212 silver")
add_list(seat, maud.pk, "gear", "Torch x6, Rope, Lockpicks, Chalk, Waterskin, Rations x5")
add_list(seat, maud.pk, "gear", "Épée case")
add_list(seat, maud.pk, "ability", "Healing draught x3, Night sight")
add_item(seat, maud.pk, "formula", {"name": "Foraging", "formula": "2d6"})
for name, value in (("max-grit", 9), ("max-flesh", 6), ("notes", "Owes the Guild 200 silver.")):
    set_field(seat, maud.pk, name, value)
"""


def equipped(group, page):
    """Maud with her points spent, 12 lines of gear, 2 abilities, 9 Grit and 6 Flesh."""
    group.server.shell(EQUIP)
    page.set_viewport_size(SMALL_PHONE)
    page.reload()
    return connected(page)


def in_view(locator):
    return locator.evaluate(IS_IN_VIEW)


class Thumb:
    def __init__(self, page):
        self.page, self._taps = page, 0

    def tap(self, name, role="button", *, exact=True):
        control = self.page.get_by_role(role, name=name, exact=exact)
        expect(control).to_be_visible()
        expect(control).not_to_contain_class("unready")
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        is_hit = "(control, [x, y]) => control.contains(document.elementFromPoint(x, y))"
        assert control.evaluate(is_hit, [x, y]), f"{name} is out of reach"
        self.page.touchscreen.tap(x, y)
        self._taps += 1
        return self

    def key_in(self, number):
        """The digits of a number, which are not counted."""
        for digit in str(number):
            self.tap(digit)
            self._taps -= 1
        return self

    def taps(self):
        """Since this was last asked, once the server has answered them."""
        settled(self.page)
        taps, self._taps = self._taps, 0
        return taps
