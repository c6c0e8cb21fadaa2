"""A whole site: the page, what it fetches, its sounds and its licences."""

import html
import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib.metadata import Distribution, distribution, distributions
from importlib.resources import files as files_of
from string import Template

from engine.export.bundling import CODE, CORE, NUMPY, STDLIB, Bundle, Files, bundle
from engine.export.fetching import PYODIDE, PYODIDE_FILES
from engine.export.gathering import Cargo
from engine.media.synth import wav_of
from engine.shell.screens.menu import CHOOSE, TICK
from engine.web.audio import sound_name


def build_site(cargo: Cargo, warn: Callable[[str], None]) -> Files:
    """Each address changes with its file's content, so that a browser never mixes an old export with a new one."""
    python = bundle(cargo, warn)
    places = {name: f"pyodide/{name}" if name in PYODIDE_FILES else name for name in python.files}
    sounds = {sound_name(sound): wav_of(sound) for sound in {*cargo.sounds, TICK, CHOOSE} if not sound.file}
    static = {each.name: each.read_bytes() for each in (files_of("engine.web") / "static").iterdir()}
    scripts = {name: static[name] for name in sorted(static) if name.endswith(".js")}
    script_folder = f"scripts-{_fingerprint(b''.join(scripts.values()))}"
    contents = {
        "files": {
            name: {"url": f"{places[name]}?{_fingerprint(content)}", "size": len(content)}
            for name, content in python.files.items()
        },
        "first": [*(name for name in PYODIDE_FILES if name != STDLIB), CORE, CODE, *[NUMPY] * python.needs_numpy],
        "sounds": {name: len(sounds[name]) for name in sorted(sounds)},
    }
    summary = ", ".join(game.title for game in cargo.games) if cargo.release.is_menu else cargo.games[0].summary
    page = Template(static["index.html"].decode()).substitute(
        title=html.escape(cargo.title),
        summary=html.escape(summary),
        style=static["page.css"].decode(),
        site=json.dumps(contents),
        scripts=script_folder,
    )
    return {
        "index.html": page.encode(),
        "licences.txt": f"\n\n{'=' * 80}\n\n".join(_licences(python)).encode("utf-8-sig"),
        **{places[name]: content for name, content in python.files.items()},
        **{f"{script_folder}/{name}": content for name, content in scripts.items()},
        **{f"sounds/{name}.wav": content for name, content in sounds.items()},
    }


def _fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]


def _licences(python: Bundle) -> Iterator[str]:
    """Pyodide's package holds no licence, so the engine has copies."""
    yield "This site holds the software below, each under its own licence. A game and its art belong to their author."
    yield from _licences_of(distribution("playfield"))
    for each in sorted((files_of("engine.export") / "licences").iterdir(), key=lambda each: each.name):
        yield each.read_text("utf-8").replace("$version", PYODIDE)
    wheels = {each.name: each for each in distributions(path=list(map(str, python.wheel_folders)))}
    for name in sorted(wheels):
        yield from _licences_of(wheels[name])


def _licences_of(package: Distribution) -> Iterator[str]:
    kinds = ("LICEN", "COPYING", "NOTICE")
    paths = [path for path in package.files or () if ".dist-info" in str(path) and path.name.upper().startswith(kinds)]
    for path in paths:
        yield f"{package.name} {package.version}: {'/'.join(path.parts[1:])}\n\n{path.read_text('utf-8')}"
    if not paths:
        named = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or ["not stated"]
        yield f"{package.name} {package.version}\n\nLicence: {named[0]}"
