"""Checks of the arguments that many use cases take."""

from skoscope.errors import InputError


def require_at_least(least: int, name: str, *values: int | None) -> None:
    for value in values:
        if value is not None and value < least:
            raise InputError(f"`{name}` is {value}. Give a whole number of at least {least}.")


def valid_name(name: str) -> str:
    if not name.strip() or "/" in name or not name.isprintable():
        raise InputError(f'{name!r} cannot be a name. Choose one that is not empty and has no "/".')
    return name
