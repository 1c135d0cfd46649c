import logging
import re

import pytest
from django.test import Client
from django.views.defaults import server_error

from config.logs import WithoutTokens

pytestmark = pytest.mark.django_db


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_admin_site_is_allowed_its_own_inline_style_and_no_more(admin_client):
    page = admin_client.get("/admin/accounts/user/")
    policy = page["Content-Security-Policy"]
    [nonce] = re.findall(r"style-src 'self' 'nonce-([^']+)'", policy)
    assert f'nonce="{nonce}"' in page.text
    assert (policy.count("nonce"), policy.count("unsafe")) == (1, 0)


def test_a_links_page_tells_no_one_its_address_and_is_not_kept(client):
    response = client.get("/link/s3cret/")
    assert response["Referrer-Policy"] == "strict-origin"
    assert "no-store" in response["Cache-Control"]


def test_an_unknown_address_is_refused_with_the_remedy(client):
    response = client.get("/sign-in/", headers={"host": "elsewhere.test"})
    assert response.status_code == 400
    assert "BOXCARS_URL" in response.text


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/sign-in/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_a_missing_page_points_to_the_invitation(client):
    assert "open its invitation" in client.get("/nowhere/").text


def test_the_error_page_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something went wrong" in server_error(rf.get("/")).text


@pytest.mark.parametrize("path", ["/link/s3cr-e_t/", "/join/s3cr-e_t/again/"])
def test_logs_hide_tokens(path):
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})
    assert WithoutTokens().format(record).endswith(path.replace("s3cr-e_t", "[hidden]"))
