"""Takes one engine into one map by every way in, and keeps what it saw."""

import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from game_files import Entity

DONE = "@differ done"
WIDTH, HEIGHT = 640, 400
PATIENCE_SECONDS = 600
# What both engines are to have, whatever their defaults and the game's. What follows luck or frames is turned off.
SETTINGS = """
host_framerate 0.013888889; vid_vsync 0; skill 2; max_edicts 32000; sv_protocol 999; developer 0
sv_autosave 0; sv_autoload 0; gamma 1; contrast 1; fov 90; viewsize 120; crosshair 0; r_drawviewmodel 0
con_notifytime -1; scr_centertime 0; scr_conspeed 100000; r_particles 0; r_lerplightstyles 0
gl_texturemode GL_NEAREST_MIPMAP_LINEAR; gl_texture_anisotropy 1; gl_farclip 65536; r_wateralpha 1; r_oit 0
r_sky_quality 48; r_waterwarp 0; r_lerpmove 0; r_lerpmodels 0; v_centerspeed 0; v_kickroll 0; v_kickpitch 0
gl_cshiftpercent_bonus 0; gl_cshiftpercent_damage 0
"""


@dataclass(frozen=True)
class Way:
    name: str
    commands: str
    peer_commands: str = ""
    has_cameras: bool = False
    compares_entities: bool = True
    is_load: bool = False


WAYS = [
    # With Sconce's extensions, a game may do the same thing by other means, so only the picture must agree.
    Way("map, with extensions", "pr_checkextension 1; map {}", "map {}", compares_entities=False),
    Way("map", "pr_checkextension 0; map {}", has_cameras=True),
    Way("restart", "restart"),
    Way("changelevel", "changelevel {}"),
    Way("load", "save differ; load differ", is_load=True),
    Way("co-op map", "disconnect; maxplayers 4; coop 1; deathmatch 0; map {}"),
    Way("co-op restart", "restart"),
    Way("co-op changelevel", "changelevel {}"),
    # QuakeSpasm cannot save in co-op, so it plays on.
    Way("co-op load", "save differ; load differ", "echo", is_load=True),
]


@dataclass
class Sight:
    worlds: list[list[Entity]]  # for each way that was completed
    pictures: list[Path]
    printed: str


def parse_world(text: str, fields: set[str]) -> list[Entity]:
    """Only the game code's own `fields` count, since Sconce adds some. A long name may run into its value."""
    entities: list[Entity] = []
    for line in text.split("\n"):
        if re.fullmatch(r"EDICT \d+:( free)?|FREE", line):
            entities.append({})
        elif entities:
            word = line.partition(" ")[0]
            name = next((word[:end] for end in [len(word), *range(len(word), 14, -1)] if word[:end] in fields), None)
            if name:
                entities[-1].setdefault(name, line[len(name) :].strip())
    return entities


def write_script(level: str, cameras: list[str], seconds: float, is_peer: bool) -> dict[str, str]:
    """The peer runs a game's commands only after the end of a script that waits, so its steps are called one by one."""
    shot = "r_norefresh 0\n" + "wait\n" * 4 + "screenshot tga\n" + "wait\n" * 2 + "r_norefresh 1\n"
    steps = [SETTINGS + f"r_norefresh 1; host_maxfps {72 if is_peer else 0}\n"]
    for way in WAYS:
        commands = way.peer_commands if is_peer and way.peer_commands else way.commands
        steps[-1] += f"sv_freezenonclients 0; {commands.format(level)}\n"
        moves = [f"setpos {camera}\n" + "wait\n" * 20 + shot for camera in cameras if way.has_cameras]
        steps.append("wait\n" * 20 + shot + "".join(moves))
    if not is_peer:  # it is left to quit by itself, which waits for its last picture to be written
        return {"autoexec.cfg": 'alias differ_next ""\n' + f"wait {round(seconds * 72) + 10}\n".join(steps) + "quit\n"}
    steps[-1] += "wait\n" * 4 + f"echo {DONE}\n"
    files = {f"step{i}.cfg": f'alias differ_next "exec step{i + 1}.cfg"\n{step}' for i, step in enumerate(steps)}
    return files | {"autoexec.cfg": "exec step0.cfg\n"}


def play(command: list[str], home: Path, preload: Path, fields: set[str]) -> Sight:
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen", "HOME": str(home), "LD_PRELOAD": str(preload)}
    environment |= {"FRAME_CLOCK_HURRY": "1", "XDG_CACHE_HOME": str(preload.parent), "LP_NUM_THREADS": "0"}
    flags = f"-nolan -noudp -nosound -nojoy -window -width {WIDTH} -height {HEIGHT} -fsaa 0 -heapsize 1048576"
    log = home / "printed.txt"
    with log.open("wb") as out, log.open("rb") as growing:
        engine = subprocess.Popen([*command, *flags.split()], env=environment, stdout=out, stderr=out)
        try:
            deadline, tail = time.monotonic() + PATIENCE_SECONDS, b""
            while engine.poll() is None and time.monotonic() < deadline:
                tail = tail[-64:] + growing.read()
                if re.search(f"{DONE}|Host_Error".encode(), tail):
                    break
                time.sleep(0.05)
        finally:
            engine.kill()
            engine.wait()
    printed = re.sub(r"@frame [\d. ]+\n", "", log.read_text(encoding="latin-1"))
    parts = printed.split("EDICT 0:")
    worlds = [parse_world("EDICT 0:" + text, fields) for text in parts[1:-1:2]]
    return Sight(worlds, sorted(home.rglob("*.tga")), parts[-1])
