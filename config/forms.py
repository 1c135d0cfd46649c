"""Form fields and labels that every app uses."""

from typing import Any

from django import forms

from config.names import tidy_line


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy_line(super().to_python(value) or "")


class NameField(LineField):
    def __init__(self, label: str = "Your name", max_length: int = 40, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=max_length, **kwargs)


class PlainLabels(forms.BaseForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class ListField(forms.Field):
    """Every value that was sent under one name, each read by `each`."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.each = each

    def to_python(self, value: Any) -> tuple[Any, ...]:
        return tuple(map(self.each.clean, value or ()))
