"""Learning curves as a small SVG, one panel for each data set."""

import math
from collections.abc import Mapping, Sequence

from learning.arrays import Floats

COLUMNS, WIDTH, HEIGHT = 4, 210, 170
LEFT, RIGHT, TOP, BOTTOM = 34, 194, 30, 140
LINES = (
    ("Goldloop", 'stroke="#1d5fbf" stroke-width="2.5"'),
    ("Peer", 'stroke="#a85400" stroke-width="2" stroke-dasharray="5 3"'),
)


def curves_svg(budgets: Sequence[int], panels: Mapping[str, tuple[Floats, Floats]]) -> str:
    height = HEIGHT * math.ceil(len(panels) / COLUMNS) + 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * WIDTH} {height}" '
        'font-family="sans-serif" font-size="11" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{LEFT}" y="{height - 10}">Macro-F1 by number of labels</text>',
    ]
    for place, (name, style) in enumerate(LINES, 1):
        parts.append(f'<path d="M{place * 100 + 140} {height - 14}h24" {style}/>')
        parts.append(f'<text x="{place * 100 + 170}" y="{height - 10}">{name}</text>')
    for place, (name, curves) in enumerate(panels.items()):
        parts.append(f'<g transform="translate({place % COLUMNS * WIDTH} {place // COLUMNS * HEIGHT})">')
        parts += [*_panel(name, budgets, curves), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _panel(name: str, budgets: Sequence[int], curves: tuple[Floats, Floats]) -> list[str]:
    low, high = math.floor(10 * min(map(min, curves))), math.ceil(10 * max(map(max, curves)))
    xs = [round(LEFT + (RIGHT - LEFT) * place / (len(budgets) - 1)) for place in range(len(budgets))]

    def y(score: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (10 * score - low) / (high - low))

    parts = [f'<text x="{LEFT}" y="18" font-weight="bold" font-size="10">{name}</text>']
    for tenth in range(low, high + 1):
        parts.append(f'<path d="M{LEFT} {y(tenth / 10)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="10" y="{y(tenth / 10) + 4}">{tenth / 10}</text>')
    for x, budget in zip(xs, budgets, strict=True):
        parts.append(f'<text x="{x}" y="{BOTTOM + 16}" text-anchor="middle">{budget}</text>')
    for curve, (_, style) in zip(curves, LINES, strict=True):
        points = " ".join(f"{x},{y(score)}" for x, score in zip(xs, curve, strict=True))
        parts.append(f'<polyline points="{points}" fill="none" {style}/>')
    return parts
