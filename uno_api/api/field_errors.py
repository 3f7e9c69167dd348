"""Words the errors that DRF's fields and Django's validators raise, from our own catalogue."""

from rest_framework import serializers

from uno_api.language.sentences import Said, marked, marked_counted, say, say_from

# DRF calls each of these `invalid`.
_WRONG_TYPE = {
    serializers.BooleanField: "not_a_boolean",
    serializers.IntegerField: "not_a_whole_number",
    serializers.UUIDField: "not_a_uuid",
}
_PLAIN = {
    "required": marked("This field is required."),
    "null": marked("This field may not be null."),
    "blank": marked("This field may not be blank."),
    "empty": marked("This list may not be empty."),
    "max_string_length": marked("String value too large."),
    "not_a_boolean": marked("Must be true or false."),
    "not_a_whole_number": marked("Must be a whole number."),
    "not_a_number": marked("Must be a number."),
    "not_a_string": marked("Must be a string."),
    "not_a_list": marked("Must be a list."),
    "not_a_dict": marked("Must be an object."),
    "not_a_uuid": marked("Must be a valid UUID."),
    "not_a_url": marked("Enter a valid URL."),
}
# The code of each of these is also the name of its argument, and of the field's attribute.
_BOUNDS: dict[str, str | tuple[str, str]] = {
    "min_value": marked("Ensure this value is greater than or equal to {min_value}."),
    "max_value": marked("Ensure this value is less than or equal to {max_value}."),
    "min_length": marked_counted(
        "Ensure this field has at least {min_length} character.",
        "Ensure this field has at least {min_length} characters.",
    ),
    "max_length": marked_counted(
        "Ensure this field has no more than {max_length} character.",
        "Ensure this field has no more than {max_length} characters.",
    ),
}
_BOUNDS_OF_A_LIST = {
    "min_length": marked_counted(
        "Ensure this field has at least {min_length} element.",
        "Ensure this field has at least {min_length} elements.",
    ),
    "max_length": marked_counted(
        "Ensure this field has no more than {max_length} element.",
        "Ensure this field has no more than {max_length} elements.",
    ),
}


def plain_error(code: str) -> tuple[str, Said]:
    return code, say(_PLAIN[code])


def bound_error(code: str, bound: int, *, of_a_list: bool = False) -> tuple[str, Said]:
    template = _BOUNDS_OF_A_LIST[code] if of_a_list else _BOUNDS[code]
    said = say_from(template, {code: bound, "count": bound})
    del said.args["count"]
    return code, said


def library_error(code: str, field: object) -> tuple[str, Said]:
    """Return the cause and the sentence for a code that a library has raised about this field."""
    if code == "invalid":
        code = next((own for kind, own in _WRONG_TYPE.items() if isinstance(field, kind)), code)
    if code in _BOUNDS:
        of_a_list = isinstance(field, serializers.ListField)
        return bound_error(code, getattr(field, code), of_a_list=of_a_list)
    return plain_error(code) if code in _PLAIN else (code, say("The request is malformed."))
