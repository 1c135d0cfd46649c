import hypothesis
from django.apps import apps
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from skills.shipped import load_shipped_rulesets

hypothesis.settings.register_profile(
    "quick", derandomize=True, max_examples=100, deadline=None, database=None
)
hypothesis.settings.load_profile("quick")


@receiver(post_migrate, sender=apps.get_app_config("skills"))
def ship_rulesets(**kwargs):
    """Runs when the test database is made, and again when a transactional test empties it."""
    load_shipped_rulesets()
