"""Results as Markdown. Bold marks a loss."""

from results import MEASURES, OURS, Growth, Race, Results, lead, show_lead, show_surface

KNOWN_NAMES = {name.lower(): name for name in ("Sconce", "Ironwail", "vkQuake", "FTEQW", "QuakeSpasm")}
MOST_GROWTH = 10
MOST_UNSEEN_SHARE = 0.1


def table(rows: list[list[str]]) -> str:
    rule = ["---", *["---:"] * (len(rows[0]) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))


def marked(text: str, is_loss: bool) -> str:
    return f"**{text}**" if is_loss else text


def comparison(title: str, rows: dict[str, dict[str, float]], decimals: int) -> str:
    engines = list(dict.fromkeys(name for figures in rows.values() for name in figures))
    ratios = [lead(figures) for figures in rows.values()]
    lines = [[title, *(KNOWN_NAMES.get(name, name) for name in engines), "Against the best peer"]]
    for (label, figures), ratio in zip(rows.items(), ratios, strict=True):
        cells = [f"{figures[name]:,.{decimals}f}" if name in figures else "no run" for name in engines]
        lines.append([label, *cells, marked(show_lead(ratio), ratio < 1) if ratio else ""])
    return table(lines if any(ratios) else [line[:-1] for line in lines])


def floor_table(race: Race, floor_ms: float) -> str:
    times = {"The fill floor": floor_ms} | {demo: plays[OURS].median_ms for demo, plays in race.items()}
    rows = [[label, f"{1000 / ms:,.0f}", f"{floor_ms / ms:.0%}"] for label, ms in times.items()]
    return table([["At Sconce's median frame", "Frames a second", "Of the fill floor's rate"], *rows])


def growth_row(kind: str, growth: Growth) -> list[str]:
    none, once, tenfold = growth.none, growth.once, growth.tenfold
    ratios = (tenfold.ms / once.ms, tenfold.peak_mib / once.peak_mib, tenfold.start_s / once.start_s)
    unseen = ""
    if growth.out_of_sight and tenfold.ms > once.ms:
        share = max(growth.out_of_sight.ms - once.ms, 0) / (tenfold.ms - once.ms)
        unseen = marked(f"{share:.0%}", share > MOST_UNSEEN_SHARE)
    times = (f"{cost.ms:.2f}" for cost in (none, once, tenfold))
    return [kind, *times, *(marked(f"{ratio:.1f}×", ratio > MOST_GROWTH) for ratio in ratios), unseen]


def markdown(results: Results) -> str:
    parts = []
    for surface, race in results.races.items():
        parts.append(f"## {show_surface(surface)}")
        for measure in MEASURES:
            rows = {demo: measure.of(plays) for demo, plays in race.items()}
            parts.append(comparison(measure.title, rows, measure.decimals))
        cpu = {demo: {name: play.cpu_ms for name, play in plays.items()} for demo, plays in race.items()}
        parts.append(comparison("A frame's CPU time in all threads, ms", cpu, 2))
        if surface in results.floors:
            parts.append(floor_table(race, results.floors[surface]))
        if surface in results.first_launches:
            parts.append(comparison("Launch with an empty shader cache, s", results.first_launches[surface], 2))
    if results.ticks:
        parts += ["## The server and QuakeC", comparison("A tick's CPU time, ms", results.ticks, 2)]
    if results.waits:
        parts += ["## Loading, saving, menus and sound", comparison("CPU time, ms", results.waits, 2)]
    if results.growth:
        heads = [
            "Ten times the",
            "With none, ms",
            "Before, ms",
            "After, ms",
            "Time",
            "Memory",
            "Launch",
            "Out of sight",
        ]
        parts += [
            "## Growth",
            table([heads, *(growth_row(kind, growth) for kind, growth in results.growth.items())]),
            "Out of sight: what the added nine tenths cost behind the eye, as a share of what they cost in view.",
        ]
    return "\n\n".join(parts)
