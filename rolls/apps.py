from django.apps import AppConfig


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        # These import models, which are not loaded until now.
        import rolls.live.signals  # noqa: F401
        from characters.campaigns.changes import changed
        from rolls.history.chain import record_change

        changed.connect(record_change)
