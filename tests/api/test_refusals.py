"""What goes wrong outside an operation is JSON too."""

import re

import pytest
from django.db import OperationalError

from config.api.refusals import STATUSES
from tests.api.scripts import Script, refusal
from tests.server import ROOT


@pytest.fixture
def script(x_in_six):
    return Script(x_in_six.player)


@pytest.mark.parametrize("path", ["", "v1/", "v1/docs", "v2/campaigns", "v1/campaigns/", "v1/%00"])
def test_an_unknown_address(script, path):
    for send in (script.client.get, script.client.post):
        assert refusal(send(f"/api/{path}")) == (404, "not_found")


def test_a_wrong_method(script):
    answers = (script.get("rolls"), script.client.delete(f"{script.table}history"))
    assert [refusal(answer) for answer in answers] == [(405, "wrong_method")] * 2
    assert [answer["Allow"] for answer in answers] == ["POST", "GET"]


def test_a_wrong_host(script):
    answer = script.client.get("/api/v1/campaigns", headers={"Host": "elsewhere.test"})
    assert refusal(answer) == (400, "bad_request")


def test_too_many_parameters(script):
    assert refusal(script.get("history", limit=[1] * 1001)) == (400, "bad_request")


@pytest.mark.parametrize("body", [b"formula=d6", b"{", b"\xff"])
def test_a_body_that_is_not_json(script, body):
    answer = script.client.post(f"{script.table}rolls", body, "application/json")
    assert refusal(answer) == (400, "bad_request")


@pytest.mark.parametrize("body", [b"", b"[]", b"null", b'"d6"', b'{"\\ud800": 1}'])
def test_a_body_that_is_no_roll(script, body):
    answer = script.client.post(f"{script.table}rolls", body, "application/json")
    assert refusal(answer) == (422, "invalid")


@pytest.mark.parametrize("where", ["config.accounts.tokens.named_by", "rolls.dice.draw"])
@pytest.mark.parametrize(
    ("error", "expected"), [(OperationalError, (503, "outage")), (KeyError, (500, "fault"))]
)
def test_an_outage_or_a_fault(script, monkeypatch, where, error, expected):
    def fail(*arguments):
        raise error("a private detail")

    monkeypatch.setattr(where, fail)
    script.client.raise_request_exception = False
    answer = script.post(formula="d6")
    assert (refusal(answer), "private" in answer.text) == (expected, False)


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs/api.md").read_text().partition("## Refusals")[2]
    assert set(re.findall(r"`(\w+)`", manual)) >= STATUSES.keys()
