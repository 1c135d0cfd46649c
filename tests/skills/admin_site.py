"""The admin site, used as a browser would use it."""

import re

from django.urls import reverse

from skills.catalogues import catalogue_of
from skills.documents import LISTS


def url(model, page, *args):
    return reverse(f"admin:skills_{model._meta.model_name}_{page}", args=args)


def submit(host, address, **changes):
    """Open a form, and send it back as a browser would with these fields changed."""
    page = host.get(address).context
    forms = [page["adminform"].form]
    for inline in page["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    values = {field.html_name: field.value() for form in forms for field in form} | changes
    sent = {name: value for name, value in values.items() if value is not None}
    return host.post(address, sent)


def edit(host, row, **changes):
    return submit(host, url(row, "change", row.pk), **changes)


def add(host, ruleset, kind, **values):
    return submit(host, f"{url(LISTS[kind], 'add')}?ruleset={ruleset.pk}", **values)


def act(host, action, *rows, **values):
    values |= {"action": action, "_selected_action": [row.pk for row in rows]}
    return host.post(url(rows[0], "changelist"), values, follow=True)


def refusal(response):
    assert response.status_code == 200
    return " ".join(re.findall(r'class="errorlist.*?</ul>', response.text))


def latest(ruleset):
    ruleset.refresh_from_db()
    return catalogue_of(ruleset)
