"""A table with one of everything that an address or a form can name."""

from contextlib import contextmanager

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import reverse

from characters.actions.items import add_item, add_list
from characters.campaigns.models import Claim, Departure, Invitation
from characters.files.documents import write_character
from characters.models import Language, Mark
from rolls.discord.actions import connect, webhook_of
from rolls.discord.addresses import Address
from rolls.discord.posts import read_on
from rolls.fights.actions import start_fight
from rolls.sessions.actions import start_play_session
from skills.files.shapes import to_json
from tests.factories import UserFactory
from tests.table import Table


class Scene:
    def __init__(self):
        self.table = table = Table.of("trained")
        self.campaign, owner = table.campaign, table.player
        self.maud = maud = table.character(owner, "Maud", level=5)
        self.osric = table.character(table.teammate, "Osric")
        self.npc = table.npc("Lurker", shown=True)
        add_item(owner, maud.pk, "gear", {"name": "Rope", "value": 1})
        add_item(owner, maud.pk, "formula", {"name": "Axe", "formula": "1d8"})
        add_list(table.gm, self.npc.pk, "gear", "Spear")
        self.saved = maud.items.get(name="Axe")
        maud.items.filter(name="Rope").update(formula="1d4", does="damage")
        self.session = start_play_session(table.gm, "First night")
        start_fight(table.gm, [self.npc.pk], "kinds")
        self.unopposed = table.roll(self.osric, "hide", opposed=True)
        request = table.ask([maud], "hide")
        connect(table.gm, Address("1", "token"))
        read_on(webhook_of(table.gm))
        self.invitation = Invitation.objects.create(campaign=self.campaign)
        table.teammate.departures.create(user=UserFactory(), reason=Departure.Reason.CUT_OFF)
        self.ids = {
            "session_id": self.session.pk,
            "monster_id": self.campaign.monsters.create(name="Rat", health="1").pk,
            "character_id": maud.pk,
            "item_id": maud.items.get(name="Rope").pk,
            "mark_id": Mark.objects.create(character=maud, kind="known", name="Elvish").pk,
            "language_id": Language.objects.create(campaign=self.campaign, name="Elvish").pk,
            "roll_id": table.roll(maud, "climb").pk,
            "request_id": request.pk,
            "answer_id": request.answers.get().pk,
            "seat_id": table.teammate.pk,
            "user_id": table.teammate.devices.create(user=UserFactory(), code=123).user_id,
            "claim_id": Claim.objects.create(seat=table.teammate, user=UserFactory()).pk,
        }
        self.words = {
            "slug": self.campaign.slug,
            "token": self.invitation.token,
            "number": table.last_change().number,
            "name": "name",
            "extension": "csv",
            "key": "defence",
        }

    def client(self, role):
        client = Client()
        if role != "anonymous":
            client.force_login(getattr(self.table, "player" if role == "owner" else role).user)
        return client

    def address(self, route, **instead):
        known = self.words | self.ids | instead
        return reverse(route.name, kwargs={name: known[name] for name in route.arguments})

    def character_file(self):
        document = write_character(self.table.gm, self.osric)
        return SimpleUploadedFile("osric.json", to_json(document))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
