"""What the channel is told. `table` is always `the_table`, who knows no secrets."""

from django.urls import reverse

from characters.campaigns.models import Seat
from config.names import listed
from rolls.discord.messages import Body, link, message, pages
from rolls.fragments.card_words import card_in_words
from rolls.models import Entry, Request, Roll
from rolls.sessions.lines import Name
from rolls.sessions.listing import sessions_to_choose
from rolls.sessions.markdown import as_markdown, escaped, marked_up
from rolls.sessions.recap import Recap
from rolls.visibility.calls import Call, open_call
from rolls.visibility.feed import Gathering, SeenCard
from rolls.visibility.feed_lines import lines_among

GM = "The GM"


def of_roll(table: Seat, roll_id: str) -> Body | None:
    return _of_card(table, _card(table, id=roll_id))


def of_request(table: Seat, request_id: str) -> Body | None:
    """The call, for as long as anyone is awaited, with the rolls that have been made so far."""
    call = open_call(table, Request.objects.get(pk=request_id))
    card = _card(table, request=request_id)
    if call is None:
        return _of_card(table, card)
    if not call.waiting_for:
        let_off = f"The GM no longer asks for {_asked_for(call)}."
        return _of_card(table, card) or message([let_off], call.at, GM)
    lines = [f"The GM asks for {_asked_for(call)}"]
    if call.reason:
        lines.append(f"“{escaped(call.reason)}”")
    answer = link("Answer in Boxcars", table.campaign.get_absolute_url())
    lines.append(f"No roll yet from {escaped(listed(call.waiting_for))} · {answer}")
    return message([*lines, "", *(_lines(table, card) if card else ())], call.at, GM)


def _asked_for(call: Call) -> str:
    on = call.subject and (" against " if call.is_opposed else ": ") + call.subject
    return marked_up([Name(call.title + on)])


def _card(table: Seat, **which: str) -> SeenCard | None:
    # With the campaign in the query, SQLite might walk all its rolls to find these few.
    rolls = list(Roll.objects.filter(**which).select_related("seat", "character"))
    return next(iter(Gathering(table.campaign, rolls).cards(table, rolls)), None)


def _lines(table: Seat, card: SeenCard) -> list[str]:
    return [marked_up(line) for line in card_in_words(table.campaign.slug, card)]


def _of_card(table: Seat, card: SeenCard | None) -> Body | None:
    if card is None:
        return None
    first = card.rolls[0]
    if card.is_group:
        return message(_lines(table, card), first.at, GM)
    return message(_lines(table, card), first.at, first.name, first.colour)


def of_line(table: Seat, number: str) -> Body | None:
    """A note, an award, or the start or end of a fight."""
    for line in lines_among(table, [int(number)]):
        if line.is_withdrawn:
            return message(["*This note was withdrawn.*"], line.at, line.player)
        if line.is_note:
            return message([f"“{escaped(line.text)}”"], line.at, line.player)
        words = [marked_up([Name(line.headline), line.text and f" · {line.text}"])]
        if line.undone:
            words = [f"~~{words[0]}~~", "Undone"]
        elif line.is_divider:
            words += (escaped(f"{each.label}: {each.after}") for each in line.lines)
        return message(words, line.at, GM)
    return None


def of_test(table: Seat, entry: Entry) -> Body:
    name = marked_up([Name(table.campaign.name)])
    words = f"This is a test from {name}. What the whole table sees will be posted here."
    return message([words], entry.at)


def of_recap(table: Seat, entry: Entry) -> list[Body]:
    """It ends with the hash of the entry that asked for it, which was then the latest."""
    session = sessions_to_choose(table).get(entry.record.facts["session"])
    lines = []
    if session:
        recap = Recap(table, session)
        # Discord shows this in each reader's own time zone.
        lines = as_markdown(recap, day=f"<t:{int(recap.began.timestamp())}:D>").split("\n")
    path = f"{reverse('check-hash', args=[table.campaign.slug])}?hash={entry.hash}"
    lines.append(f"The history’s latest hash ({link('check it', path)}):\n`{entry.hash}`")
    return [message([page], entry.at) for page in pages(lines)]
