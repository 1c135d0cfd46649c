"""Someone's script, with a token of its own."""

import secrets

from django.test import Client

from config.accounts import tokens


class Script:
    """Paths are relative to the campaign's."""

    def __init__(self, seat, user=None, *, read_only=False):
        self.token = tokens.issue(user or seat.user, secrets.token_hex(4), read_only=read_only)
        bearer = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=bearer)
        self.table = f"/api/v1/campaigns/{seat.campaign.slug}/"

    def get(self, path, **query):
        return self.client.get(self.table + path, query)

    def read(self, path, **query):
        answer = self.get(path, **query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, key=None, **body):
        headers = {} if key is None else {"Idempotency-Key": key}
        return self.client.post(f"{self.table}rolls", body, "application/json", headers=headers)

    def roll(self, key=None, **body):
        answer = self.post(key, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()


class Follower(Script):
    def __init__(self, seat):
        super().__init__(seat)
        self.cursor = self.read("history")["cursor"]

    def news(self, limit=50):
        entries, more = [], True
        while more:
            answer = self.read("history", cursor=self.cursor, limit=limit)
            entries, self.cursor, more = (
                entries + answer["entries"],
                answer["cursor"],
                answer["more"],
            )
        return entries


def refusal(answer):
    """Its status and code. Every refusal gives a reason."""
    assert answer.json()["reason"]
    return answer.status_code, answer.json()["code"]
