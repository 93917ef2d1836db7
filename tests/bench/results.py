"""What the benchmark measures, and its JSON."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

OURS = "sconce"


@dataclass
class Play:
    """One engine's run of one demo."""

    frames: int
    fps: float
    median_ms: float
    p99_ms: float
    cpu_ms: float  # of all threads, for the mean frame
    start_s: float
    peak_mib: float
    surface: str  # "640x480 on llvmpipe"


@dataclass
class Cost:
    ms: float  # of a frame, or a tick
    peak_mib: float
    start_s: float


@dataclass
class Growth:
    none: Cost
    once: Cost
    tenfold: Cost
    out_of_sight: Cost | None  # as `once`, with nine times as much again behind the eye


Race = dict[str, dict[str, Play]]  # by demo, then by engine


@dataclass
class Results:
    races: dict[str, Race] = field(default_factory=dict)  # by surface
    floors: dict[str, float] = field(default_factory=dict)  # milliseconds to fill the screen once, by surface
    # Seconds with an empty shader cache, by surface, then by demo, then by engine.
    first_launches: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    ticks: dict[str, dict[str, float]] = field(default_factory=dict)  # milliseconds, by work, then by engine
    waits: dict[str, dict[str, float]] = field(default_factory=dict)  # the same, for wide.py's rows
    growth: dict[str, Growth] = field(default_factory=dict)

    def add_plays(self, demo: str, plays: dict[str, Play]) -> None:
        if plays:
            surface = plays.get(OURS, next(iter(plays.values()))).surface
            self.races.setdefault(surface, {})[demo] = plays

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")

    def add_file(self, path: Path) -> None:
        """Takes what `save` wrote. A later file's row replaces an earlier one's."""
        saved: dict[str, Any] = json.loads(path.read_text(encoding="utf-8-sig"))
        for race in saved["races"].values():
            for demo, plays in race.items():
                self.add_plays(
                    demo, {name: Play(*(play[f.name] for f in fields(Play))) for name, play in plays.items()}
                )
        self.floors |= saved["floors"]
        for surface, launches in saved["first_launches"].items():
            self.first_launches.setdefault(surface, {}).update(launches)
        self.ticks |= saved["ticks"]
        self.waits |= saved.get("waits", {})
        for kind, costs in saved["growth"].items():
            self.growth[kind] = Growth(**{scale: cost and Cost(**cost) for scale, cost in costs.items()})


@dataclass(frozen=True)
class Measure:
    title: str
    short_title: str
    key: str  # in Play
    decimals: int

    def of(self, plays: dict[str, Play]) -> dict[str, float]:
        return {name: getattr(play, self.key) for name, play in plays.items()}


MEASURES = (
    Measure("Median frame, ms", "Median frame", "median_ms", 3),
    Measure("99th-percentile frame, ms", "Slow frames (p99)", "p99_ms", 2),
    Measure("Launch to first frame, s", "Launch", "start_s", 2),
    Measure("Peak memory, MiB", "Memory", "peak_mib", 0),
)


def lead(figures: dict[str, float]) -> float | None:
    """How many times better ours is than the best peer's: under 1 is a loss. None if there is nothing to compare."""
    peers = [figure for name, figure in figures.items() if name != OURS and figure > 0]
    if not peers or not figures.get(OURS, 0) > 0:
        return None
    return min(peers) / figures[OURS]


def show_lead(ratio: float) -> str:
    """A loss never rounds up to a draw."""
    return f"{min(ratio, 0.99) if ratio < 1 else ratio:.2f}×"


def show_surface(surface: str) -> str:
    """Without the driver's details."""
    size, _, driver = surface.partition(" on ")
    return f"{size.replace('x', ' × ')} on {driver.split(' (')[0].split('/')[0]}"
