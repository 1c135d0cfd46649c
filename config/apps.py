from django.apps import AppConfig


class BoxcarsConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import rolls.live.signals  # noqa: F401
