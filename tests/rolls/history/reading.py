"""Read the history as a person would: through its pages and its files."""

import csv
import html
import io
import json
import re

from django.urls import reverse
from django.utils.html import strip_tags

from rolls.actions import rolling
from rolls.attempts import Attempt
from tests.table import client_for


def roll(seat, character=None, **attempt):
    return rolling.roll(seat, character and character.pk, Attempt.of(**attempt))


def get(seat, name="history", *args, **query):
    return client_for(seat).get(reverse(name, args=[seat.campaign.slug, *args]), query)


def follow(client, response, relation):
    link = re.search(rf'rel="{relation}" href="([^"]+)"', response.text)
    return link and client.get(response.request["PATH_INFO"] + html.unescape(link[1]))


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def articles(response):
    assert response.status_code == 200
    return [words(one) for one in re.findall(r"<article.*?</article>", response.text, re.S)]


def lines(seat, **query):
    return articles(get(seat, **query))


def roll_ids(seat, **query):
    response = get(seat, **query)
    assert response.status_code == 200
    return re.findall(r'<article id="roll-(\w+)"', response.text)


def story(seat, made):
    return words(get(seat, "roll", made.pk).text)


def download(seat, extension, **query):
    return get(seat, "export-history", extension, **query).getvalue().decode()


def csv_rows(seat, **query):
    return list(csv.DictReader(io.StringIO(download(seat, "csv", **query).removeprefix("\ufeff"))))


def json_entries(seat, **query):
    return json.loads(download(seat, "json", **query))["entries"]
