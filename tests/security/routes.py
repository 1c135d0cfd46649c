"""Who may use each route, and by which methods. A new route fails the tests until it is here."""

from typing import NamedTuple

from django.urls import URLResolver, get_resolver

ROLES = ("anonymous", "outsider", "teammate", "owner", "gm")
ANYONE, SIGNED_IN, TABLE, OWNER, GM = (ROLES[first:] for first in range(5))
GET, POST, BOTH = ("GET",), ("POST",), ("GET", "POST")

_GROUPS = [
    (ANYONE, GET, "health manifest home-news"),
    (ANYONE, BOTH, "sign-in sign-out link join come-back"),
    (SIGNED_IN, GET, "show-link"),
    (SIGNED_IN, BOTH, "home account password delete-account waiting"),
    (SIGNED_IN, POST, "another-device sign-out-elsewhere make-token revoke-token"),
    (TABLE, GET, "table history roll export-history statistics campaign-rules print-blank"),
    (TABLE, BOTH, "people people-news rename-seat leave new-character import-character"),
    (TABLE, GET, "sessions session check-hash"),
    (TABLE, BOTH, "apply"),
    (TABLE, POST, "write-note withdraw-note"),
    (TABLE, POST, "random-character give-up-device"),
    (
        OWNER,
        GET,
        "sheet skill-panel answer-panel export-character print-character",
    ),
    (OWNER, GET, "edit-sheet stat-panel item-target-panel list-panel"),
    (OWNER, BOTH, "pass-character undo-slip"),
    (OWNER, POST, "new-roll answer spend keep roll-attributes choose-the-rest"),
    (OWNER, POST, "set-field choose finish change-health add-native-tongue lift-mark"),
    (OWNER, POST, "add-item set-item-field count-item remove-item move-item give-item"),
    (OWNER, BOTH, "add-list edit-item"),
    (OWNER, BOTH, "change-level"),
    (OWNER, POST, "roll-health"),
    (GM, GET, "screen set-up find-skills ask-panel ruling-panel verify"),
    (GM, POST, "declare name-observer reveal void undo ask waive close-request share-verdicts"),
    (GM, POST, "share-verdict tie apply-all"),
    (GM, GET, "row-panel"),
    (GM, BOTH, "discord"),
    (GM, POST, "test-discord skip-discord remove-discord post-recap"),
    (GM, BOTH, "add-monsters earlier-monster start-fight end-fight"),
    (GM, POST, "next-turn join-fight change-place attack"),
    (GM, BOTH, "award clock edit-gm-rolls rename-session"),
    (GM, POST, "pass-turns start-timer remove-timer roll-gm-roll remove-gm-roll"),
    (GM, POST, "pin-skill new-encounter rest start-play-session allow-real-dice"),
    (GM, POST, "new-npc duplicate stage set-language remove-language"),
    (GM, POST, "renew-invitation revoke-invitation approve-claim decline-claim"),
    (GM, POST, "make-gm make-player remove-player cut-off reopen"),
    (GM, BOTH, "rename-campaign archive"),
]
RULES = {name: (roles, methods) for roles, methods, names in _GROUPS for name in names.split()}
SOCKETS = {
    "c/<slug:slug>/live/": {
        "": TABLE,
        "elsewhere": TABLE,
        "character={character}": OWNER,
        "character={character}&edit": OWNER,
        "screen": GM,
        "screen&edit": GM,
    }
}


class Route(NamedTuple):
    name: str | None
    pattern: str
    arguments: tuple[str, ...]


def _walk(patterns, prefix="", arguments=()):
    for each in patterns:
        found = (f"{prefix}{each.pattern}", (*arguments, *each.pattern.regex.groupindex))
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, *found)
        else:
            yield Route(each.name, *found)


_EVERY = list(_walk(get_resolver().url_patterns))
ADMIN = [route for route in _EVERY if route.pattern.startswith("admin/")]
SITE = [route for route in _EVERY if route not in ADMIN]
IN_A_CAMPAIGN = [route for route in SITE if route.pattern.startswith("c/")]
