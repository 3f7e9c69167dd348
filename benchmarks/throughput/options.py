"""The numbers that size a run, as command-line options."""

from argparse import ArgumentParser, ArgumentTypeError


def add_sizes(parser: ArgumentParser, **sizes: tuple[int, str]) -> None:
    """Each is a default and a meaning."""
    for name, (default, meaning) in sizes.items():
        text = f"{meaning}; default: {default:,}"
        parser.add_argument(f"--{name}", type=_positive, default=default, metavar="N", help=text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number, at least 1")
    return int(text)
