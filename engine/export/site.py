"""Builds a whole site: the page, the files that the page fetches, the sounds and the licences."""

import html
import json
import zlib
from collections.abc import Callable
from hashlib import sha256
from importlib.resources import files as files_of
from string import Template

from engine.export.bundle import CODE, CORE, NUMPY, STDLIB, Files, bundle
from engine.export.contents import Contents
from engine.export.downloads import PYODIDE_FILES
from engine.export.notices import LICENCES_FILE, site_licences

COMPRESSED = ("pyodide.asm.wasm", "pyodide.asm.mjs")  # large files, which not every host would compress


def build_site(contents: Contents, warn: Callable[[str], None]) -> Files:
    """Each file's URL changes with the file's content, so that a browser never mixes an old export with a new one."""
    python = bundle(contents, warn)
    places = {name: f"pyodide/{name}" if name in PYODIDE_FILES else name for name in python.files}
    for name in COMPRESSED:
        places[name] += ".zlib"
        python.files[name] = zlib.compress(python.files[name])
    static = {each.name: each.read_bytes() for each in (files_of("engine.web") / "static").iterdir()}
    scripts = {name: static[name] for name in sorted(static) if name.endswith(".js")}
    script_folder = f"scripts-{_fingerprint(b''.join(scripts.values()))}"
    manifest = {
        "files": {
            name: {"url": f"{places[name]}?{_fingerprint(content)}", "size": len(content)}
            for name, content in python.files.items()
        },
        "first": [*(name for name in PYODIDE_FILES if name != STDLIB), CORE, CODE, *[NUMPY] * python.needs_numpy],
    }
    summary = (
        ", ".join(game.title for game in contents.games) if contents.release.is_menu else contents.games[0].summary
    )
    page = Template(static["index.html"].decode()).substitute(
        title=html.escape(contents.title),
        summary=html.escape(summary),
        style=static["page.css"].decode(),
        site=json.dumps(manifest),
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
