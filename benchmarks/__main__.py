"""Prints the benchmark as a Markdown table. Run it when nothing else is running."""

from importlib import import_module

import click

PARTS = (
    "stream",
    "api",
    "clocks",
    "fairness",
    "rules",
    "native",
    "levels",
    "top_levels",
    "lookahead",
    "any_game",
    "starters",
    "learning",
    "scale",
    "startup",
    "intake",
    "course",
    "logs",
    "rating",
    "large_files",
    "adaptive",
    "graded",
    "analysis",
    "tuning",
    "web",
    "ladder",
    "kaggle",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Measure these parts, or all."""
    click.echo("| measure | result | target | behind it |\n|---|---|---|---|")
    for part in parts or PARTS:
        for figure in import_module(f"benchmarks.{part}").measure():
            target = f"{'≥' if figure.at_least else '≤'} {figure.target:g}"
            missed = "" if figure.met else " (missed)"
            click.echo(
                f"| {figure.name} | {figure.value:.3g}{missed} | {target} | {figure.detail} |"
            )


main()
