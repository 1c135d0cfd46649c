from django.db import models


class Ruleset(models.Model):
    key = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.name
