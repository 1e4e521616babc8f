"""A position as a picture, for notebooks."""

from string import ascii_lowercase

from ._tengen import Position

PIXELS_A_CELL = 28
# A stone's colour, and that of its number.
COLORS = {"black": ("#1d1d1f", "#fff"), "white": ("#fafafa", "#000")}
RED = "#d22"


def draw(position: Position) -> str:
    """The stones with their numbers, the last in red, and a cross on each of Black's fouls."""
    width, height = position.size
    rows, columns = (f"M0 {y}H{width - 1}" for y in range(height)), (f"M{x} 0V{height - 1}" for x in range(width))
    parts = [
        f'<rect x="-1.4" y="-1.4" width="{width + 1.2}" height="{height + 1.2}" rx=".2" fill="#e3bf7f"/>',
        f'<path d="{"".join([*rows, *columns])}" stroke="#6b4f24" stroke-width=".04"/>',
        *(_text(x, -0.9, ascii_lowercase[x], "#6b4f24") for x in range(width)),
        *(_text(-0.9, y, y + 1, "#6b4f24") for y in range(height)),
    ]
    moves, line = position.moves, position.winning_line()
    for number, move in enumerate(moves, 1):
        (x, y), (fill, ink) = position.point(move), COLORS[position.stone(move) or "black"]
        edge = f'stroke="{RED}" stroke-width=".1"' if move in line else 'stroke="#333" stroke-width=".03"'
        parts.append(f'<circle cx="{x}" cy="{y}" r=".45" fill="{fill}" {edge}/>')
        parts.append(_text(x, y, number, "#f44" if number == len(moves) else ink))
    if position.to_move == "black" and position.outcome() is None:
        for x, y in map(position.point, position.forbidden()):
            parts.append(f'<path d="M{x - 0.2} {y - 0.2}l.4 .4m0 -.4l-.4 .4" stroke="{RED}" stroke-width=".1"/>')
    frame = f'viewBox="-1.4 -1.4 {width + 1.2} {height + 1.2}" width="{PIXELS_A_CELL * (width + 1)}"'
    font = 'font-family="sans-serif" font-size=".42" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {font}>{"".join(parts)}</svg>'


def _text(x: float, y: float, text: object, color: str) -> str:
    return f'<text x="{x}" y="{y + 0.15}" fill="{color}">{text}</text>'
