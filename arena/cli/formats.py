"""`--format json`: the same objects that the text is made from."""

import json
from dataclasses import asdict
from typing import Any

import click

format_option = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="text by default."
)


def print_json(value: Any) -> None:
    # JSON has no infinity, so an Elo without a bound becomes null.
    plain = json.loads(json.dumps(value, default=asdict), parse_constant=lambda constant: None)
    click.echo(json.dumps(plain, indent=2))
