from characters.forms import ActionForm
from config.forms import LineField


class PlaySessionForm(ActionForm):
    name = LineField(max_length=80, required=False)
