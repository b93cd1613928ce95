"""The base for JSON and TOML input: strict pydantic models whose faults become refusals."""

from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationError
from pydantic_core import ErrorDetails

from core.money import format_amount, parse_amount, parse_typed_amount
from core.refusals import Refusal, gettext_noop, quoted

_CAUSES = {
    "missing": gettext_noop("%(field)s is missing."),
    "string_type": gettext_noop("%(field)s must be text in quotes."),
    "int_type": gettext_noop("%(field)s must be a whole number, without quotes."),
    "float_type": gettext_noop("%(field)s must be a number, without quotes."),
    "bool_type": gettext_noop("%(field)s must be true or false."),
    "datetime_type": gettext_noop(
        "%(field)s must be a date and time like 2027-03-20T23:30:00, without quotes."
    ),
    "list_type": gettext_noop("%(field)s must be a list."),
    "model_type": gettext_noop("%(field)s must be a set of named fields."),
    "dict_type": gettext_noop("%(field)s must be a set of named fields."),
    "literal_error": gettext_noop("%(field)s must be %(expected)s."),
    "greater_than_equal": gettext_noop("%(field)s must be at least %(ge)s."),
    "less_than_equal": gettext_noop("%(field)s must be at most %(le)s."),
    "too_short": gettext_noop("%(field)s must list at least %(min_length)s."),
    "too_long": gettext_noop("%(field)s may list at most %(max_length)s."),
    "string_too_short": gettext_noop("%(field)s is empty."),
    "string_too_long": gettext_noop("%(field)s may have at most %(max_length)s characters."),
    "string_pattern_mismatch": gettext_noop("%(field)s must match %(pattern)s."),
    "extra_forbidden": gettext_noop("%(field)s is not a known setting."),
}


class Schema(BaseModel):
    # Strict, because lax mode reads `true` as 1.
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        """Validate outside input, or refuse it with its first fault."""
        try:
            # What `model_validate` comes to, as `written` has what `model_dump` does.
            read: Self = cls.__pydantic_validator__.validate_python(dict(fields))
        except ValidationError as error:
            # A misspelt setting explains the missing one, so it goes first.
            first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
            raise cls._refusal(first) from None
        return read

    @classmethod
    def faults_in(cls, fields: Mapping[str, Any]) -> list[Refusal]:
        """All of them, where `read` gives the first."""
        try:
            cls.model_validate(dict(fields))
        except ValidationError as error:
            return [cls._refusal(fault) for fault in error.errors()]
        except Refusal as refusal:  # of settings that do not go together
            return [refusal]
        return []

    def written(self) -> dict[str, Any]:
        """The fields as `read` takes them."""
        serializer = self.__pydantic_serializer__
        fields: dict[str, Any] = serializer.to_python(self, mode="json", exclude_none=True)
        return fields

    @classmethod
    def _refusal(cls, fault: ErrorDetails) -> Refusal:
        field = ".".join(str(step + 1 if isinstance(step, int) else step) for step in fault["loc"])
        details = {"field": quoted(field), **fault.get("ctx", {})}
        message = _CAUSES.get(fault["type"], gettext_noop("%(field)s is not valid."))
        if isinstance(cause := details.get("error"), ValueError):
            message, details["cause"] = "%(field)s: %(cause)s", cause.args[0]
        elif fault["type"] == "extra_forbidden" and (
            close := get_close_matches(field.lower(), cls.model_fields, 1)
        ):
            message = gettext_noop("%(field)s is not a known setting. Did you mean %(meant)s?")
            details["meant"] = quoted(close[0])
        return Refusal("invalid_message", message, **details).at(*fault["loc"])


class Settings(Schema):
    """Settings that a person writes, where an unknown name is a slip and must not pass."""

    model_config = ConfigDict(extra="forbid")


def _amount_setting(value: object, *, allow_zero: bool = False) -> int:
    try:
        if isinstance(value, str | int | Decimal):
            return parse_typed_amount(str(value), allow_zero=allow_zero)
        return parse_amount(value)
    except Refusal as refusal:
        raise ValueError(refusal) from None  # so that pydantic adds the field's name


WRITTEN_AS_AMOUNT = PlainSerializer(format_amount, when_used="json")
Amount = Annotated[int, PlainValidator(_amount_setting), WRITTEN_AS_AMOUNT]
AmountOrZero = Annotated[
    int, PlainValidator(partial(_amount_setting, allow_zero=True)), WRITTEN_AS_AMOUNT
]
