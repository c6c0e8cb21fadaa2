"""A whole site: the page, what it fetches, its sounds and its licences."""

import html
import json
from collections.abc import Callable
from hashlib import sha256
from importlib.resources import files as files_of
from string import Template

from engine.export.bundle import CODE, CORE, NUMPY, STDLIB, Files, bundle
from engine.export.contents import Cargo
from engine.export.downloads import PYODIDE_FILES
from engine.export.notices import LICENCES_FILE, site_licences


def build_site(cargo: Cargo, warn: Callable[[str], None]) -> Files:
    """Each file's URL changes with the file's content, so that a browser never mixes an old export with a new one."""
    python = bundle(cargo, warn)
    places = {name: f"pyodide/{name}" if name in PYODIDE_FILES else name for name in python.files}
    static = {each.name: each.read_bytes() for each in (files_of("engine.web") / "static").iterdir()}
    scripts = {name: static[name] for name in sorted(static) if name.endswith(".js")}
    script_folder = f"scripts-{_fingerprint(b''.join(scripts.values()))}"
    contents = {
        "files": {
            name: {"url": f"{places[name]}?{_fingerprint(content)}", "size": len(content)}
            for name, content in python.files.items()
        },
        "first": [*(name for name in PYODIDE_FILES if name != STDLIB), CORE, CODE, *[NUMPY] * python.needs_numpy],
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
        LICENCES_FILE: site_licences(python.wheel_folders).encode("utf-8-sig"),
        **{places[name]: content for name, content in python.files.items()},
        **{f"{script_folder}/{name}": content for name, content in scripts.items()},
    }


def _fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]
