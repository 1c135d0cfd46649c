from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.rule_changes import losses_under
        from skills.files.imports import weighing

        weighing.connect(losses_under)
