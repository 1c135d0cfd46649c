from playwright.sync_api import expect

from tests.browser.group import (
    button,
    dialog,
    field,
    key_in,
    latest,
    settled,
    tap,
)


def test_a_fighter_rolls_health_earns_a_level_and_loses_its_health_with_it(gather, phone):
    group = gather("x-in-6")
    brand = group.start_character(phone(), "Bea", "Brand")
    tap(brand, "Fighter", exact=False)
    group.server.load_dice(3, 5)
    tap(brand, "Roll health")
    expect(field(brand, "Maximum Flesh")).to_have_value("8")
    expect(field(brand, "Maximum Grit")).to_have_value("0")
    tap(brand, "Finish")

    settled(key_in(brand, "Gain", 2000, of="XP"))
    tap(brand, "Level up…")
    expect(dialog(brand)).to_contain_text("2 → 3")
    tap(dialog(brand), "Roll and level up")
    for page in (brand, group.gm):
        expect(latest(page)).to_contain_text("Maximum Grit rises by 5.")
    expect(brand.locator("[data-of=Grit]")).to_have_text("Grit 5 / 5")
    expect(button(brand, "Level up…")).to_have_count(0)

    gms = group.open_editor("Brand")
    tap(gms, "Take back level 2")
    expect(dialog(gms)).to_contain_text("5 → 0")
    tap(dialog(gms), "Take back")
    expect(brand.locator("[data-of=Grit]")).to_have_text("Grit 0 / 0")
