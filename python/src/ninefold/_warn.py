"""Warnings."""

import warnings
from collections.abc import Iterable


class ReadWarning(UserWarning):
    """A result is not of the whole set: something was left out on request, or is not fit to print."""


def warn(messages: Iterable[str]) -> None:
    """Warns at the place that called the caller."""
    for message in messages:
        warnings.warn(message, ReadWarning, stacklevel=3)
