"""Results as an SVG chart of ratios to the best peer. The scale is logarithmic, so that half as good is as long a bar
as twice as good."""

import math
from html import escape

from results import MEASURES, Results, lead, show_lead, show_surface

WIDTH, MARGIN, LABELS, COLUMN, ROW, BAR, NUMBER = 940, 20, 180, 180, 20, 13, 42
STYLE = """
text { font: 12px sans-serif; fill: #1f2328 } .head { font-weight: bold }
.page { fill: #fff } .axis { stroke: #59636e } .win { fill: #0969da } .loss { fill: #d1490b }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .page { fill: #0d1117 }
  .axis { stroke: #9198a1 } .win { fill: #4493f8 } .loss { fill: #f0883e }
}
"""

Panel = tuple[str, list[str], dict[str, list[float | None]]]  # its title, its columns' titles, and each row's ratios


def panels(results: Results) -> list[Panel]:
    found: list[Panel] = []
    for surface, race in results.races.items():
        rows = {demo: [lead(each.of(plays)) for each in MEASURES] for demo, plays in race.items()}
        found.append((show_surface(surface), [each.short_title for each in MEASURES], rows))
    for surface, launches in results.first_launches.items():
        rows = {f"{demo}, {show_surface(surface)}": [lead(seconds)] for demo, seconds in launches.items()}
        found.append(("With an empty shader cache", ["Launch"], rows))
    found.append(("The server and QuakeC", ["CPU time"], {work: [lead(ms)] for work, ms in results.ticks.items()}))
    return [panel for panel in found if any(any(ratios) for ratios in panel[2].values())]


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" class="{style}">{escape(words)}</text>'


def bar(axis: float, y: float, ratio: float, per_doubling: float) -> list[str]:
    """The number stands across the axis from its bar."""
    length = max(abs(math.log2(ratio)) * per_doubling, 1)
    left, style = (axis - length, "loss") if ratio < 1 else (axis, "win")
    number = (
        text(axis + 5, y, show_lead(ratio), style="head") if ratio < 1 else text(axis - 5, y, show_lead(ratio), "end")
    )
    return [f'<rect x="{left:.1f}" y="{y - 11}" width="{length:.1f}" height="{BAR}" class="{style}"/>', number]


def draw(results: Results) -> str | None:
    """None if no peer ran."""
    shown = panels(results)
    doublings = [math.log2(ratio) for _, _, rows in shown for row in rows.values() for ratio in row if ratio]
    if not doublings:
        return None
    most, least = max(*doublings, 1), min(*doublings, 0)
    per_doubling = min((COLUMN - 10) / (most - least), (COLUMN - 10 - NUMBER) / max(most, -least))
    left_of_axis = max(-least * per_doubling, NUMBER)

    title = "Sconce against the best peer: times as good"
    shapes = [text(MARGIN, 28, title, style="head")]
    for x, style, meaning in (
        (WIDTH - 290, "loss", "a loss, to the left"),
        (WIDTH - 150, "win", "a win, to the right"),
    ):
        shapes += [f'<rect x="{x}" y="17" width="{BAR}" height="{BAR}" class="{style}"/>', text(x + 18, 28, meaning)]
    y = 28
    for heading, columns, rows in shown:
        y += 2 * ROW
        shapes.append(text(MARGIN, y, heading, style="head"))
        y += ROW
        # A panel of one column has room for long labels.
        first = MARGIN + LABELS + left_of_axis + (COLUMN if len(columns) == 1 else 0)
        axes = [first + column * COLUMN for column in range(len(columns))]
        for axis, column in zip(axes, columns, strict=True):
            shapes.append(text(axis, y, column, "middle"))
            shapes.append(f'<path d="M{axis:.1f} {y + 6}v{len(rows) * ROW}" class="axis"/>')
        for label, ratios in rows.items():
            y += ROW
            shapes.append(text(MARGIN, y, label))
            for axis, ratio in zip(axes, ratios, strict=True):
                shapes += bar(axis, y, ratio, per_doubling) if ratio else []
    size = f'width="{WIDTH}" height="{y + MARGIN}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {y + MARGIN}" role="img">'
    page = f'<rect {size} rx="6" class="page"/>'
    return "\n".join([head, f"<title>{title}</title>", f"<style>{STYLE}</style>", page, *shapes, "</svg>\n"])
