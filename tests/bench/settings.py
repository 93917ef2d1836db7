"""The settings that give every engine the same work, and the check that they took hold."""

import re

from launcher import EngineError

Settings = dict[str, str]

# An engine ignores the names that it lacks. The step is fixed because some engines age their particles and lights by
# the real clock. The last three lines are for vkQuake and FTEQW.
SCRIPT = """
vid_vsync 0; host_maxfps 0; host_framerate 0.01; max_edicts 32000; scr_conspeed 100000; con_notifytime 0
fov 90; viewsize 100; gl_farclip 65536; vid_fsaa 0
gl_texturemode GL_LINEAR_MIPMAP_LINEAR; gl_texture_anisotropy 1
r_dynamic 1; gl_flashblend 0; r_shadows 0; r_lerpmodels 1; r_lerpmove 1; r_enhancedmodels 1; r_skinning gpu
r_oit 0; r_particles 1; r_dither 0; hudstyle 0; scr_relativescale 0; scr_sbarscale 1; crosshair 0
vid_filter 0; vid_anisotropic 0; r_rtshadows 0; r_fteparticles 0; scr_style 1
net_enabled 0; cl_maxfps 0; cl_idlefps 0; cl_yieldcpu 0; vid_multisample 0; vid_conautoscale 1; gl_dither 0
r_shadow_realtime_dlight 0; r_coronas 0; r_particlesystem classic; r_replacemodels md5mesh; gl_specular 0; cl_sbar 0
"""
CLASSIC: Settings = dict(setting.split() for setting in re.split(r"[;\n]", SCRIPT.strip()))
WEIGHTED = CLASSIC | {"r_oit": "1"}
SCRIPTED = CLASSIC | {"r_fteparticles": "1", "r_particlesystem": "script", "r_part_rain": "1"}
ENHANCED = CLASSIC | {"r_dither": "1", "r_look": "enhanced"}  # the command sets the look's other cvars


def script_files(settings: Settings, answers: str) -> dict[str, bytes]:
    """settings.cfg sets everything, and asks for it unless the engine has given its `answers` in an earlier run. Peers
    draw a frame for each line that they print, so it then leaves out the names that they lack. A game's script may not
    set `vid_fsaa`, so the config does."""
    setting = (f"{name} {value}\n" for name, value in settings.items() if f'Unknown command "{name}"' not in answers)
    asking = ["\n"] if answers else [f"{name}\n" for name in settings]
    return {
        "settings.cfg": "".join([*setting, "exec autoexec.cfg\n"]).encode(),
        "autoexec.cfg": "".join(asking).encode(),
        "config.cfg": b'vid_fsaa "0"\n',
    }


def check(program: str, printed: str, settings: Settings, needs_one_of: tuple[str, ...]) -> None:
    """An engine that has a setting must have taken it."""
    answers = dict(re.findall(r'"(\w+)" is "([^"]*)"', printed))
    needs_one_of = needs_one_of or ("fov",)  # which shows that it answered at all
    if not answers.keys() & needs_one_of:
        raise EngineError(f"{program} has no {' or '.join(needs_one_of)}")
    if "r_look" in settings and not re.search(rf"(?i)\blook\b.*\b{settings['r_look']}\b", printed):
        raise EngineError(f"{program} has not taken the {settings['r_look']} look")
    if "Effective value is" in printed:
        raise EngineError(f"{program} has put off a setting until a restart")
    for name, wanted in settings.items():
        if answers.get(name, wanted) != wanted:
            raise EngineError(f"{program} has {name} {answers[name]}, not {wanted}")
