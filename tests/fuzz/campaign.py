#!/usr/bin/env python3
"""Fuzzes each target in turn, and prints what was run and which lines it reached. Exits 1 if there was a finding.

Build the program first: cmake --preset fuzz && cmake --build --preset fuzz
Each target keeps its corpus, log and findings in a folder of its own, and a later campaign goes on from there.
Time that the same program has already spent on a target with no finding counts, so a campaign can be run in pieces.
"""

import argparse
import hashlib
import json
import math
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The files that each target is there for.
SUBJECTS = {
    "archives": "files/pack files/zip files/stream files/deflate64 files/layout files/localization formats/images/wad"
    " catalog/downloads/unpack catalog/installs/vdf",
    "maps": "formats/bsp/* formats/entity_text world/hull world/light world/visibility",
    "models": "formats/models/* world/pose world/skin",
    "media": "formats/images/image_read formats/images/image_checks formats/images/pcx formats/images/dds"
    " formats/images/bc7 formats/wav sound/decoder* sound/vorbis* sound/packed_sample",
    "progs": "formats/progs qc/* qclib/* qcui/* server/builtins/* ui/menuqc/* csqc/* entity_world/builtins/*"
    " entity_world/monster",
    "catalogue": "addons/index/plain_text addons/index/release* addons/index/server addons/install/plan",
    "text": "console/command console/config console/queue console/script_commands server/save/save_load"
    " server/save/save_read qc/*_text formats/effectinfo formats/particle_* formats/script_lines"
    " assets/skin_files",
    "client": "client/parse/* client/demo/playback client/demo/seek net/demo net/effect_messages net/entities"
    " net/messages net/extensions/* client/delta_entities client/predict/*",
    "server": "server/clients/clients* server/clients/client_commands server/clients/move_queue net/channel net/packet"
    " net/connections server/clients/deltas/* server/clients/csqc_requests",
}
LIMITS = ["-max_len=65536", "-rss_limit_mb=4096", "-malloc_limit_mb=2048", "-timeout=0"]

Lines = dict[str, tuple[int, int]]  # reached and in all, for each source file


def run_target(program: Path, folder: Path, arguments: list[str], log_name: str) -> bool:
    """Whatever the engine writes goes to a temporary folder, in memory where there is such a place."""
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=memory) as scratch, (folder / log_name).open("w") as log:
        environment = os.environ | {
            "TMPDIR": scratch,
            "LLVM_PROFILE_FILE": str(folder / "lines.profraw"),
            "ASAN_OPTIONS": "quarantine_size_mb=32:malloc_context_size=8",
            "UBSAN_OPTIONS": "print_stacktrace=1",
        }
        command = [str(program), f"--target={folder.name}", f"-artifact_prefix={folder}/", *LIMITS, *arguments]
        return subprocess.run(command, cwd=scratch, env=environment, stdout=log, stderr=log).returncode == 0


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def clean_so_far(folder: Path, digest: str) -> tuple[float, int]:
    """The seconds and the inputs that the program with this digest has run since its last finding."""
    path = folder / "result.json"
    result = json.loads(path.read_text()) if path.exists() else {}
    return (result["seconds"], result["inputs"]) if result.get("program") == digest and result["clean"] else (0, 0)


def fuzz(program: Path, folder: Path, goal: int) -> bool:
    digest = hashlib.sha256(program.read_bytes()).hexdigest()
    spent, earlier_inputs = clean_so_far(folder, digest)
    seconds = math.ceil(goal - spent)
    if seconds <= 0:
        return True
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    arguments = [f"--seeds={corpus}", f"--cpu-seconds={seconds}", "-print_final_stats=1", "-reload=0", str(corpus)]
    start = cpu_seconds()
    clean = run_target(program, folder, arguments, "fuzz.log")
    log = (folder / "fuzz.log").read_text(errors="replace")
    inputs = re.search(r"number_of_executed_units: (\d+)", log)
    result = {
        "seconds": spent + cpu_seconds() - start,
        "inputs": earlier_inputs + (int(inputs[1]) if inputs else 0),
        "clean": clean,
    }
    (folder / "result.json").write_text(json.dumps(result | {"program": digest}))
    print(f"{folder.name}: {result}" + ("" if clean else f"; see {folder}/fuzz.log"), file=sys.stderr)
    return clean


def module_path(source: Path) -> str:
    """Such as "formats/bsp/bsp_faces"."""
    name = os.path.relpath(source.resolve().with_suffix(""), Path(__file__).resolve().parents[2])
    return name.removeprefix("engine/")


def lines_reached(program: Path, profiles: list[Path]) -> Lines:
    with tempfile.TemporaryDirectory() as scratch:
        merged = Path(scratch, "merged.profdata")
        subprocess.run(["llvm-profdata", "merge", "-o", merged, *profiles], check=True)
        export = subprocess.check_output(["llvm-cov", "export", "-summary-only", f"-instr-profile={merged}", program])
    return {
        module_path(Path(file["filename"])): (lines["covered"], lines["count"])
        for file in json.loads(export)["data"][0]["files"]
        if file["filename"].endswith(".c") and (lines := file["summary"]["lines"])
    }


def share(lines: Lines, patterns: str) -> str:
    chosen = [counts for name, counts in lines.items() if any(fnmatch(name, pattern) for pattern in patterns.split())]
    reached, total = (sum(counts[i] for counts in chosen) for i in range(2))
    return f"{100 * reached // total}% of {total:,}"


def report(program: Path, folders: list[Path]) -> bool:
    """Coverage is that of each corpus, run once more."""
    print("| Target | CPU seconds | Inputs run | Findings | Lines of its parsers reached |\n" + "| --- " * 5 + "|")
    profiles = []
    for folder in folders:
        result = json.loads((folder / "result.json").read_text())
        reached = "see its logs"
        if run_target(program, folder, ["-runs=0", str(folder / "corpus")], "coverage.log"):
            profiles.append(folder / "lines.profraw")
            reached = share(lines_reached(program, profiles[-1:]), SUBJECTS[folder.name])
        findings = int(not result["clean"])
        print(f"| `{folder.name}` | {result['seconds']:.0f} | {result['inputs']:,} | {findings} | {reached} |")
    if profiles:
        lines = lines_reached(program, profiles)
        print("\n| Folder | Lines reached by any target |\n| --- | --- |")
        for module in sorted({name.split("/")[0] for name in lines}):
            print(f"| `{module}` | {share(lines, module + '/*')} |")
    return len(profiles) == len(folders)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", default=list(SUBJECTS), help=", ".join(SUBJECTS))
    parser.add_argument("--seconds", type=int, default=600, help="of CPU time for each target; 0 only reports")
    parser.add_argument("--program", type=Path, default=ROOT / "build/fuzz/tests/sconce-fuzz")
    parser.add_argument("--work", type=Path, default=ROOT / "build/fuzz/campaign")
    parser.add_argument("--no-report", action="store_true")
    options = parser.parse_args()
    program = options.program.resolve()
    folders = [options.work.resolve() / name for name in options.targets]
    for name in set(options.targets) - set(SUBJECTS):
        parser.error(f"there is no target {name}")
    for tool in [str(program), "llvm-profdata", "llvm-cov"]:
        if not shutil.which(tool):
            parser.error(f"{tool} is missing")

    outcomes = [fuzz(program, folder, options.seconds) for folder in folders if options.seconds > 0]
    if not options.no_report:
        outcomes.append(report(program, [folder for folder in folders if (folder / "result.json").exists()]))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
