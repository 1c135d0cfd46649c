"""How release 0.1.0 held health. Its databases and its character files both come through here."""

from typing import Any

HEALTH_COLUMNS = ("max_grit", "grit", "max_flesh", "flesh")


def with_pools(old: dict[str, Any]) -> dict[str, Any]:
    """A character in the first file format, with its health moved to pools."""
    new = {name: value for name, value in old.items() if name not in HEALTH_COLUMNS}
    if old.get("system") == "x-in-6":
        new["pools"] = [
            {"key": key, "value": old.get(key), "maximum": old.get(f"max_{key}")}
            for key in ("grit", "flesh")
        ]
        return new
    items = new["items"] = list(old.get("items", ()))
    for i, item in enumerate(items):
        if item.get("kind") == "counter" and item.get("is_health"):
            value, maximum = item.get("value", 0), item.get("maximum")
            most = max(1, min(value if maximum is None else maximum, 9999))
            now = max(0, min(value, most))
            new["pools"] = [{"key": "hit-points", "value": now, "maximum": most}]
            # A counter that says more than the pool can is kept, so that nothing is lost.
            is_exact = (item.get("name"), value, maximum) == ("Hit points", now, most)
            items[i : i + 1] = [] if is_exact else [item | {"is_health": False}]
            break
    return new
