from playwright.sync_api import expect

from tests.browser.group import button, dialog, field, latest, tap, type_in


def test_a_fighter_rolls_health_earns_a_level_and_loses_its_health_with_it(gather, phone):
    group = gather("x-in-6")
    brand = group.start_character(phone(), "Bea", "Brand")
    tap(brand, "Fighter", exact=False)
    group.server.load_dice(3, 5)
    tap(brand, "Roll health")
    expect(field(brand, "Maximum Flesh")).to_have_value("8")
    expect(field(brand, "Maximum Grit")).to_have_value("0")
    tap(brand, "Finish")

    type_in(brand, "XP: now", 2000)
    tap(brand, "Level up…")
    expect(dialog(brand)).to_contain_text("2 → 3")
    tap(dialog(brand), "Roll and level up")
    for page in (brand, group.gm):
        expect(latest(page)).to_contain_text("Maximum Grit rises by 5.")
    expect(field(brand, "Grit")).to_have_value("5")
    expect(button(brand, "Level up…")).to_have_count(0)

    gms = group.open_sheet(group.gm, "Brand")
    tap(gms, "Take back level 2")
    expect(dialog(gms)).to_contain_text("5 → 0")
    tap(dialog(gms), "Take back")
    expect(field(brand, "Maximum Grit")).to_have_value("0")
