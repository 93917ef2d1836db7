"""The font, the status bar and the menus' pictures. QuakeSpasm stops if one that it knows of is missing."""

import numpy as np

from forge.containers import WAD_PICTURE, WAD_TEXTURE, write_picture, write_wad
from forge.paint import Mask, blend, enlarge, glyphs, grid, lettering, tint
from forge.palette import CLEAR, FIRE, Colour, Floats, Pixels, glowing, nearest, ramp
from forge.textures import BRASS, masonry, weathered

Ink = list[Colour]  # from the top of a shape to its bottom
GOLD: Ink = [(255, 220, 120), (214, 150, 56), (140, 84, 40)]
IVORY: Ink = [(240, 236, 228), (190, 180, 164)]
RED: Ink = [(236, 120, 90), (170, 30, 30)]
STEEL: Ink = [(200, 206, 220), (96, 100, 116)]
SHADOW = 1  # nearly black: 0 is clear in the font
MENU_ROW = 20


def blank(width: int, height: int) -> Pixels:
    return np.full((height, width), CLEAR, np.uint8)


def stamp(picture: Pixels, x: int, y: int, shape: Mask, ink: Ink) -> Pixels:
    """Draws a shape with a shadow, cut off at the picture's edges."""
    colours = nearest(ramp(ink, np.linspace(0, 1, len(shape))), first=1)[:, None]
    for offset, paint in ((1, np.full_like(colours, SHADOW)), (0, colours)):
        area = picture[y + offset :, x + offset :][: shape.shape[0], : shape.shape[1]]
        height, width = area.shape
        area[:] = np.where(shape[:height, :width], paint[:height], area)
    return picture


def large(text: str) -> Mask:
    return enlarge(lettering(text))


def title(text: str) -> Pixels:
    return stamp(blank(12 * len(text) + 2, 24), 0, 4, large(text.upper()), GOLD)


def menu(*rows: str) -> Pixels:
    picture = blank(12 * max(map(len, rows)) + 2, MENU_ROW * len(rows))
    for number, row in enumerate(rows):
        stamp(picture, 0, MENU_ROW * number + 2, large(row), GOLD)
    return picture


def font() -> Pixels:
    x, y = grid(7, 7)
    bar = np.abs(y - 3) < 1
    arrow = np.abs(y - 3) <= (5 - x) / 1.5
    shapes = {ord(letter): np.pad(shape, ((0, 0), (1, 0))) for letter, shape in glyphs().items()}
    shapes |= {18 + digit: shapes[ord("0") + digit] for digit in range(10)} | {16: shapes[91], 17: shapes[93]}
    shapes |= dict.fromkeys((5, 14, 15, 28), np.hypot(x - 3, y - 3) < 1.5) | {11: x < 6, 13: arrow}
    shapes |= dict.fromkeys((29, 30, 31), np.pad(bar, ((0, 0), (0, 1)), "edge"))
    shapes |= {128 + code: shape for code, shape in shapes.items()}
    shapes |= dict.fromkeys((128, 129, 130), shapes[30]) | {131: np.abs(x - 3) < 2}
    sheet = np.zeros((128, 128), np.uint8)
    for code, shape in shapes.items():
        stamp(sheet[code // 16 * 8 :, code % 16 * 8 :][:8, :8], 0, 0, shape, IVORY if 32 <= code < 128 else GOLD[:2])
    return sheet


def panel(width: int, height: int, dividers: tuple[int, ...] = ()) -> Pixels:
    x, y = grid(width, height)
    rim = (np.minimum(np.minimum(x, width - 1 - x), np.minimum(y, height - 1 - y)) < 1) | np.isin(x, dividers)
    return nearest(blend(tint((40, 42, 54), weathered(3, width, height)), tint(BRASS, 0.7 - y / height / 4), rim))


def flame_heat(size: int, phase: float, strength: float = 1) -> Floats:
    """Above 0 inside a flame that stands on the lower quarter of a square."""
    x, y = grid(size, size)
    up = (0.78 - y / size) / (0.75 * strength)
    lean = 0.09 * up * np.sin(5 * up - phase)
    width = 0.5 * strength * np.sqrt(np.clip(up + 0.04, 0, None)) * np.clip(1 - up, 0, None) * 1.2
    return (1 - np.abs((x + 0.5) / size - 0.5 - lean) / np.maximum(width, 1e-6)) * np.clip(1.25 - up, 0.1, 1)


def lamp(size: int, phase: float = 0, strength: float = 1, fire: list[Colour] = FIRE) -> Pixels:
    x, y = grid(size, size)
    heat = flame_heat(size, phase, strength)
    picture = np.where(heat > 0, glowing(ramp(fire, 0.3 + 0.8 * heat)), CLEAR).astype(np.uint8)
    bowl = (y > 0.74 * size) & (np.hypot(x + 0.5 - size / 2, (y - 0.72 * size) * 1.4) < 0.34 * size)
    return stamp(picture, 0, 0, bowl, GOLD)


def icons() -> dict[str, Pixels]:
    x, y = grid(24, 24)
    side = np.abs(x - 11.5)
    shield = stamp(blank(24, 24), 0, 0, np.hypot(side, y - 11.5) < 10, GOLD)
    stamp(shield, 0, 0, np.hypot(side, y - 11.5) < 7.5, RED)
    stamp(shield, 0, 0, np.hypot(side, y - 11.5) < 3, STEEL)
    pot = stamp(blank(24, 24), 0, 0, np.hypot(side, y - 10) < 6.5, [FIRE[3], FIRE[2], FIRE[1]])
    stamp(pot, 0, 0, (np.hypot(side, y - 12) < 9) & (y > 9), STEEL)
    key = (np.abs(np.hypot(x - 7, y - 4) - 2.6) < 1) | (np.abs(x - 7) < 1.1) & (y > 6) & (y < 15)
    key |= np.isin(y, (11, 13, 14)) & (x > 7) & (x < 12)
    caster = (np.abs(y - 7.5) < np.select([x < 7, x < 13, x < 19], [1, 4, 2], x - 17)) & (x > 0) & (x < 23)
    return {
        "shield": shield,
        "pot": pot,
        "key": stamp(blank(16, 16), 0, 0, key[:16, :16], GOLD),
        "caster": stamp(blank(24, 16), 0, 0, caster[:16], STEEL),
        "caster_held": stamp(blank(24, 16), 0, 0, caster[:16], GOLD),
    }


def digits() -> dict[str, Pixels]:
    pictures = {}
    for name, letter in [*zip("0123456789", "0123456789", strict=True), ("minus", "-"), ("colon", ":"), ("slash", "/")]:
        shape = enlarge(enlarge(lettering("O" if letter == "0" else letter)))[:28, :20]
        shape = shape[np.arange(20) * 28 // 20][:, np.arange(18) * 20 // 18]
        pictures[f"num_{name}"] = stamp(blank(24, 24), 0 if letter in ":/" else 3, 2, shape, GOLD)
        pictures[f"anum_{name}"] = stamp(blank(24, 24), 3, 2, shape, RED)
    return pictures


def status_bar() -> dict[str, Pixels]:
    """The player's face is a lamp that burns down. Things that this game never gives have empty pictures."""
    icon = icons()
    pictures = digits() | {
        "sbar": panel(320, 24, (104, 216)),
        "ibar": panel(320, 24, (192,)),
        "scorebar": panel(320, 24),
        "backtile": nearest(masonry((70, 66, 62), (32, 16), 1)),
        "sb_shells": icon["pot"],
        "sb_key2": icon["key"],
    }
    pictures |= dict.fromkeys(("sb_armor1", "sb_armor2", "sb_armor3"), icon["shield"])
    pictures |= dict.fromkeys(("disc", "net", "ram", "turtle"), lamp(24))
    pictures |= dict.fromkeys(("face_invis", "face_invul2", "face_inv2", "face_quad"), lamp(24))
    for level in range(1, 6):
        pictures[f"face{level}"] = lamp(24, 0, 1.1 - 0.12 * level)
        pictures[f"face_p{level}"] = lamp(24, 2, 1.1 - 0.12 * level, FIRE[:3])
    unused = [f"sb_{name}" for name in "nails rocket cells key1 invis invuln suit quad".split()]
    unused += [f"sb_sigil{number}" for number in range(1, 5)]
    for state in ("inv", "inv2", "inva1", "inva2", "inva3", "inva4", "inva5"):
        pictures[f"{state}_shotgun"] = icon["caster" if state == "inv" else "caster_held"]
        unused += [f"{state}_{name}" for name in "sshotgun nailgun snailgun rlaunch srlaunch lightng".split()]
    return pictures | dict.fromkeys(unused, blank(8, 8))


def backdrop() -> Pixels:
    """A wall lit by one lamp."""
    x, y = grid(320, 200)
    wall = np.tile(masonry((120, 104, 92), (32, 16), 1), (2, 3, 1))[:200, :320]
    light = 0.2 + 0.8 / (1 + (np.hypot(x - 272, y - 136) / 44) ** 2)
    picture = nearest(wall * light[..., None] ** np.array((1, 1.15, 1.25)))
    emblem = lamp(48)
    picture[112:160, 248:296] = np.where(emblem == CLEAR, picture[112:160, 248:296], emblem)
    return picture


HELP = """Take the ember caster from the pool, find the
key in the cistern, and climb to the light
at the end of the chapel.

W A S D  walk       Mouse  look and fire
Space    jump       F6 F9  save and load

This is a sample. To play Quake itself, press
F1 in the game and choose the folder that
holds id1, or start with -basedir FOLDER."""


def help_sheet() -> Pixels:
    picture = stamp(panel(320, 200), 106, 14, large("THE VIGIL"), GOLD)
    for number, line in enumerate(HELP.split("\n")):
        stamp(picture, 24, 48 + 13 * number, lettering(line or " "), IVORY)
    return picture


def plaque() -> Pixels:
    picture = panel(32, 144)
    picture[6:30, 4:28] = np.where(lamp(24) == CLEAR, picture[6:30, 4:28], lamp(24))
    for number, letter in enumerate("SCONCE"):
        stamp(picture, 11, 36 + 17 * number, large(letter), GOLD)
    return picture


def tally() -> Pixels:
    picture = blank(160, 144)
    for number, word in enumerate(("Time", "Secrets", "Wardens")):
        stamp(picture, 24, 12 + 40 * number, large(word), IVORY)
    return picture


def menu_pictures() -> dict[str, Pixels]:
    titles = {
        "ttl_main": "The Vigil",
        "ttl_sgl": "Play",
        "ttl_cstm": "Keys",
        "p_option": "Options",
        "p_load": "Load",
        "p_save": "Save",
        "p_multi": "Network",
        "p_mods": "Mods",
        "vidmodes": "Video",
        "pause": "Paused",
        "loading": "Loading",
        "complete": "Vigil kept",
        "finale": "The end",
        "ranking": "Ranking",
    }
    pictures = {name: title(text) for name, text in titles.items()} | {
        "mainmenu": menu("Single player", "Multiplayer", "Options", "Help", "Quit"),
        "sp_menu": menu("New game", "Load", "Save"),
        "mp_menu": menu("Join a game", "New game", "Setup"),
        "sp_maps": menu("Levels"),
        "menucontinue": menu("Continue"),
        "menumods": menu("Mods"),
        "menudemos": menu("Demos"),
        "menulocate": menu("Locate Quake"),
        "conback": backdrop(),
        "qplaque": plaque(),
        "inter": tally(),
        "bigbox": panel(72, 72),
        "menuplyr": np.pad(lamp(48), ((4, 4), (0, 0)), constant_values=CLEAR),
    }
    pictures |= dict.fromkeys(("netmen3", "dim_ipx"), menu("IPX")) | dict.fromkeys(("netmen4", "dim_tcp"), menu("TCP"))
    pictures |= dict.fromkeys((f"help{number}" for number in range(6)), help_sheet())
    pictures |= {f"menudot{number + 1}": lamp(18, number * np.pi / 3) for number in range(6)}
    frame = np.pad(panel(24, 16), 4, constant_values=CLEAR)
    for row, top in zip("tmb", (0, 8, 16), strict=True):
        for column, (left, right) in zip("lmr", ((0, 8), (8, 24), (24, 32)), strict=True):
            pictures[f"box_{row}{column}"] = frame[top : top + 8, left:right]
    return pictures | {"box_mm2": pictures["box_mm"]}


def interface_files() -> dict[str, bytes]:
    lumps = [(name, WAD_PICTURE, write_picture(picture)) for name, picture in status_bar().items()]
    files = {f"gfx/{name}.lmp": write_picture(picture) for name, picture in menu_pictures().items()}
    return files | {"gfx.wad": write_wad([("conchars", WAD_TEXTURE, font().tobytes()), *lumps])}
