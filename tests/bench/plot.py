#!/usr/bin/env python3
"""Draws quality against speed, a panel a format, from the output of "mipsmith-bench --tsv".

usage: plot.py < results.tsv > plot.svg
"""

import math
import sys
from html import escape
from typing import NamedTuple

WIDTH, HEIGHT, COLUMNS = 440, 270, 2
LEFT, RIGHT, TOP, BOTTOM = 46, 22, 30, 40
OURS, THEIRS = "#1c71d8", "#5e5c64"


class Point(NamedTuple):
    name: str
    db: float
    speed: float


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = THEIRS, extra: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}"{extra}>{escape(words)}</text>'


def panel(title: str, points: list[Point]) -> list[str]:
    slowest = math.floor(math.log10(min(point.speed for point in points)))
    fastest = math.ceil(math.log10(max(point.speed for point in points)))
    step = 0.5 if max(point.db for point in points) - min(point.db for point in points) < 3 else 1.0
    low = math.floor((min(point.db for point in points) - 0.1) / step)
    high = math.ceil((max(point.db for point in points) + 0.2) / step)

    def x_of(speed: float) -> float:
        return LEFT + (math.log10(speed) - slowest) / (fastest - slowest) * (WIDTH - LEFT - RIGHT)

    def y_of(db: float) -> float:
        return HEIGHT - BOTTOM - (db / step - low) / (high - low) * (HEIGHT - TOP - BOTTOM)

    parts = [text(LEFT, TOP - 10, title, "start", "#000", ' font-size="13" font-weight="bold"')]
    parts.append(text(WIDTH / 2, HEIGHT - 8, "Mpix/s on one thread") + text(LEFT - 6, TOP - 10, "dB", "end"))
    for power in range(slowest, fastest + 1):
        x = x_of(10**power)
        parts.append(f'<path d="M{x:.0f} {TOP}V{HEIGHT - BOTTOM}" stroke="#ddd"/>' + text(x, HEIGHT - BOTTOM + 14, f"{10**power:g}"))
    for line in range(low, high + 1):
        y = y_of(line * step)
        parts.append(f'<path d="M{LEFT} {y:.0f}H{WIDTH - RIGHT}" stroke="#ddd"/>' + text(LEFT - 6, y + 4, f"{line * step:g}", "end"))
    ours = [point for point in points if point.name.startswith("Mipsmith ")]
    line_points = " ".join(f"{x_of(point.speed):.0f},{y_of(point.db):.0f}" for point in ours)
    parts.append(f'<polyline points="{line_points}" fill="none" stroke="{OURS}" stroke-width="2"/>')
    for point in points:
        x, y, colour = x_of(point.speed), y_of(point.db), OURS if point in ours else THEIRS
        anchor = "start" if x < LEFT + 50 else "end" if x > WIDTH - 60 else "middle"
        crowded = any(abs(x_of(other.speed) - x) < 40 and 0 < y_of(other.db) - y < 22 for other in points)
        label = text(x, y - 8 if point in ours or crowded else y + 14, point.name.removeprefix("Mipsmith "), anchor, colour)
        parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3.5" fill="{colour}"/>{label}')
    return parts


def main() -> None:
    formats: dict[str, dict[str, Point]] = {}
    for line in sys.stdin:
        name, encoder, db, _, speed, *_ = line.split("\t")
        if name != "format":
            formats.setdefault(name, {})[encoder] = Point(encoder, float(db), float(speed))
    size = f'width="{COLUMNS * WIDTH}" height="{math.ceil(len(formats) / COLUMNS) * HEIGHT}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="10">')
    print(f'<rect {size} fill="#fff"/>')
    for index, (name, points) in enumerate(formats.items()):
        print(f'<g transform="translate({index % COLUMNS * WIDTH} {index // COLUMNS * HEIGHT})">')
        print("\n".join(panel(name, list(points.values()))) + "\n</g>")
    print("</svg>")


if __name__ == "__main__":
    main()
