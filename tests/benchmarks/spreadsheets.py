"""Skill lists to import."""

# For the small installation and for the large one.
NEW_SKILLS = (10, 1000)


def skill_list(count):
    lines = (f"Lore {n},intelligence,Mysteries,What is known of place {n}." for n in range(count))
    return "\n".join(["name,attribute,categories,description", *lines])
