"""Draws learning curves from the `progress.csv` of `pylon-gym train` or of a trainer's example."""

import argparse
import csv
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

LINE_STYLES = ["-", "--", ":", "-."]


def read_curve(run: Path, column: str) -> tuple[list[float], list[float]]:
    """The minutes and the column's values, in the rows that have one."""
    with (run / "progress.csv").open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row.get(column)]
    return [float(row["seconds"]) / 60 for row in rows], [float(row[column]) for row in rows]


def draw(runs: list[Path], columns: list[str]) -> Figure:
    figure = Figure(figsize=(4.5 * len(columns), 3), layout="constrained")
    for place, column in enumerate(columns, 1):
        axes = figure.add_subplot(1, len(columns), place, title=column, xlabel="minutes of training")
        curves = [read_curve(run, column) for run in runs]
        if not any(minutes for minutes, _ in curves):
            raise ValueError(f"no run has values for {column}")
        for index, (run, curve) in enumerate(zip(runs, curves, strict=True)):
            axes.plot(*curve, LINE_STYLES[index % len(LINE_STYLES)], label=run.name)
        axes.set_xlim(left=0)
        axes.grid(alpha=0.3)
        if column.startswith("win_rate"):
            axes.set_ylim(-0.02, 1.02)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        elif column == "level":
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    figure.axes[0].legend()
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+", help="folders with a progress.csv")
    parser.add_argument("--columns", default="win_rate,return", help="a panel for each, with commas between")
    parser.add_argument("--out", type=Path, required=True, help="a .png or .svg file")
    args = parser.parse_args()
    try:
        draw(args.runs, args.columns.split(",")).savefig(args.out, dpi=100)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
