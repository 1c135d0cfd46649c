"""A campaign's Discord webhook, and the messages that go through it."""

from django.db import models
from django.db.models import Q

from characters.campaigns.models import Campaign
from rolls.models.indexes import has


class Webhook(models.Model):
    """Only the parts of the address are kept, so no row can name another host than Discord."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)  # Whoever has it can post to the channel.
    thread_id = models.CharField(max_length=20, blank=True)
    cursor = models.PositiveBigIntegerField()  # The last entry that has been made into posts.
    # The webhook and thread that the posts' messages are in. Only those can edit them.
    messages_in = models.CharField(max_length=41, blank=True)

    failures = models.PositiveIntegerField(default=0)  # In a row.
    trouble = models.CharField(max_length=300, blank=True)
    failing_since = models.DateTimeField(null=True)
    is_gone = models.BooleanField(default=False)  # Discord forbids trying such an address again.

    def __str__(self) -> str:
        return f"The webhook of campaign {self.pk}"

    @property
    def destination(self) -> str:
        return f"{self.discord_id} {self.thread_id}"

    def forget_trouble(self) -> None:
        self.failures, self.trouble, self.failing_since, self.is_gone = 0, "", None, False


class PostQuerySet(models.QuerySet["Post"]):
    def waiting(self) -> PostQuerySet:
        return self.filter(has("place")).order_by("place", "pk")


class Post(models.Model):
    """One message, as it should now read in the channel."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts", db_index=False)
    key = models.CharField(max_length=40)  # What it tells of, such as one card.
    body = models.JSONField()
    # The number of the entry since which it has waited to be sent or edited. None once it has been.
    place = models.PositiveBigIntegerField(null=True)
    message_id = models.CharField(max_length=20, blank=True)
    is_deleted = models.BooleanField(default=False)  # By someone in Discord, so it stays away.
    # Discord archives an idle thread, and edits nothing in it until a new message has reopened it.
    is_put_off = models.BooleanField(default=False)

    objects = PostQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "key"], name="one_post_each")]
        indexes = [
            models.Index(
                name="posts_waiting", fields=["webhook", "place", "id"], condition=has("place")
            ),
            models.Index(name="posts_put_off", fields=["webhook"], condition=Q(is_put_off=True)),
        ]

    def __str__(self) -> str:
        return self.key
