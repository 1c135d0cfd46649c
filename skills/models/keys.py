"""Keys: what sheets, files and commands call a row, whatever it is later renamed to."""

from collections.abc import Container
from hashlib import sha256
from typing import Any

from django.db import models
from django.utils.text import slugify

from config.names import first_free
from skills.models.revisions import RulesData

KEY_LENGTH = 50


def key_from(name: str, taken: Container[str]) -> str:
    """An ASCII slug, since keys go into URLs, element ids and command lines."""
    stem = slugify(name)[: KEY_LENGTH - 6].strip("-") or sha256(name.encode()).hexdigest()[:8]
    return first_free(stem, taken, "-")


class Keyed(RulesData):
    name = models.CharField(max_length=80)
    key = models.SlugField(
        max_length=KEY_LENGTH,
        blank=True,
        db_index=False,
        help_text="What sheets and files call it. Left blank, it is made from the name. "
        "It never changes, so renaming is safe.",
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding or self.pk is None:
            self._fill_key()
        elif type(self)._default_manager.filter(pk=self.pk).exclude(key=self.key).exists():
            raise ValueError(f"The key of {self.name} is fixed: sheets refer to it.")
        super().save(*args, **kwargs)

    def clean(self) -> None:
        self._fill_key()

    def _fill_key(self) -> None:
        self.key = self.key or self.key_for(self.name, self._keys_taken())

    @classmethod
    def key_for(cls, name: str, taken: Container[str]) -> str:
        return key_from(name, taken)

    def _keys_taken(self) -> set[str]:
        return set(self.peers().values_list("key", flat=True))

    def peers(self) -> models.QuerySet[Any]:
        """The others that this one's key must differ from."""
        return type(self)._default_manager.exclude(pk=self.pk)
