from django.db import models


class Link(models.Model):
    """One link of a chain. Its only index is the one that finds the last link."""

    campaign = models.IntegerField()
    number = models.IntegerField()
    text = models.TextField()
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_chain")]

    def __str__(self):
        return self.text
