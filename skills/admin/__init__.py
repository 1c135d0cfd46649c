from skills.admin import lists, rulesets

__all__ = ["lists", "rulesets"]
