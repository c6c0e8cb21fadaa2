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
from engine.export.home_screen import MANIFEST, icons_of, manifest_of
from engine.export.notices import LICENCES_FILE, site_licences

COMPRESSED = (
    "pyodide.asm.wasm",
    "pyodide.asm.mjs",
    "pyodide-lock.json",
)  # large files, which not every host would compress
WORKER = "offline.js"  # the service worker. It lies beside the page, since it serves only what is beneath its folder


def build_site(contents: Contents, warn: Callable[[str], None]) -> Files:
    """Each file's URL changes with the file's content, so that a browser never mixes an old export with a new one."""
    python = bundle(contents, warn)
    places = {name: f"pyodide/{name}" if name in PYODIDE_FILES else name for name in python.files}
    for name in COMPRESSED:
        places[name] += ".zlib"
        python.files[name] = zlib.compress(python.files[name])
    static = {each.name: each.read_bytes() for each in (files_of("engine.web") / "static").iterdir()}
    scripts = {name: static[name] for name in sorted(static) if name.endswith(".js") and name != WORKER}
    script_folder = f"scripts-{_fingerprint(b''.join(scripts.values()))}"
    urls = {name: f"{places[name]}?{_fingerprint(content)}" for name, content in python.files.items()}
    manifest = {
        "files": {name: {"url": urls[name], "size": len(content)} for name, content in python.files.items()},
        "first": [*(name for name in PYODIDE_FILES if name != STDLIB), CORE, CODE, *[NUMPY] * python.needs_numpy],
    }
    summary = (
        ", ".join(game.title for game in contents.games) if contents.release.is_menu else contents.games[0].summary
    )
    icons = icons_of(contents)
    has_menu = contents.release.is_menu or contents.games[0].menu
    page = Template(static["index.html"].decode()).substitute(
        title=html.escape(contents.title),
        summary=html.escape(summary),
        style=static["page.css"].decode(),
        site=json.dumps(manifest),
        scripts=script_folder,
        icon=next(iter(icons)),
        footer="" if has_menu else " hidden",
    )
    fixed = icons | {f"{script_folder}/{name}": content for name, content in scripts.items()}
    tunes = [url for name, url in urls.items() if name.startswith("tunes/")]
    needed = [*fixed, *(url for url in urls.values() if url not in tunes)]
    worker = Template(static[WORKER].decode()).substitute(needed=json.dumps(needed), tunes=json.dumps(tunes))
    return {
        "index.html": page.encode(),
        LICENCES_FILE: site_licences(python.wheel_folders).encode("utf-8-sig"),
        **{places[name]: content for name, content in python.files.items()},
        **fixed,
        MANIFEST: manifest_of(contents.title, icons),
        WORKER: f"{worker}// {_fingerprint(page.encode())}\n".encode(),  # a browser renews a worker only if it differs
    }


def _fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]
