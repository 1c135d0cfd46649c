"""What the Award dialog posts."""

from django.http import QueryDict

from characters.fields import total_field
from characters.forms import ActionForm, key_field, switch_field
from characters.models import LARGEST_NUMBER
from config.forms import LineField, ListField
from rolls.awards.shares import Award
from skills.rules.catalogue import Catalogue

LONGEST_REASON = 80
_AMOUNT = "amount-"


class AwardForm(ActionForm):
    who = ListField(key_field("Character"), label="Who")
    split = switch_field()
    why = LineField(label="Reason", max_length=LONGEST_REASON, required=False)

    def __init__(self, data: QueryDict, catalogue: Catalogue) -> None:
        """A counter that was retired since the dialog opened is read, so that it is refused."""
        super().__init__(data)
        for key, counter in catalogue.counters.items():
            amount = total_field(0, LARGEST_NUMBER, required=False, label=counter.name)
            self.fields[f"{_AMOUNT}{key}"] = amount

    def award(self) -> Award:
        read = self.read()
        amounts = {
            name.removeprefix(_AMOUNT): amount
            for name, amount in read.items()
            if name.startswith(_AMOUNT) and amount
        }
        return Award(amounts=amounts, who=read["who"], split=read["split"], why=read["why"])
