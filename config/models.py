from django.db import models


class SecretKey(models.Model):
    """One row. Being in the database, it is shared by every process and carried by a backup."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The secret key"
