from django.apps import AppConfig


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        # These import models, which are not loaded until now.
        import rolls.live.signals  # noqa: F401
        from characters.campaigns.events import happened
        from rolls.history.chain import append

        happened.connect(append)
