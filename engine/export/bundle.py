"""The Python side of a site: the engine, its libraries and the games, tried and compiled on Pyodide."""

import json
import re
import subprocess
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import distribution, requires
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec

from engine.errors import PlayfieldError
from engine.export.contents import Contents
from engine.export.downloads import PYODIDE_FILES, PYTHON, fetch_pyodide, fetch_wheels, node
from engine.export.fonts import with_prepared_fonts
from engine.export.imports import Import
from engine.export.sounds import sound_files, with_stubs
from engine.loader.libraries import libraries
from engine.loader.release import RELEASE_FILE
from engine.media.art import DECODED
from engine.web.starting import LATE_FILE, ROOT, module_of

Files = dict[str, bytes]  # each file's content, by its path

CODE, NUMPY, STDLIB = "playfield.zlib", "numpy.zip", "python_stdlib.zip"
CORE = "stdlib-core.zlib"  # the part of the standard library that a start needs, compiled
# Parts of packages that stay in the core, though a start may not import them. Any file that is read may need one.
KEPT_AT_HAND = ("importlib/", *(f"encodings/{name}" for name in ("utf_", "ascii", "latin_1", "cp437", "cp1252")))
LIBRARIES = ("esper", "msgspec", "platformdirs", "tomlkit")  # what a running game imports
DESKTOP_ONLY = ("cli", "export", "terminal", "window", "web/static")
USELESS = ("concurrent", "multiprocessing", "socket", "subprocess", "threading")  # importable, but no use in a browser

_ENGINE = Path(__file__).parent.parent
_ROOT, _SITE_PACKAGES = ROOT.name, f"lib/python{PYTHON}/site-packages"


@dataclass
class Bundle:
    files: Files  # the files that the page fetches
    needs_numpy: bool  # true if the games import numpy as they start
    wheel_folders: list[Path]


def bundle(contents: Contents, warn: Callable[[str], None]) -> Bundle:
    runtime = fetch_pyodide()
    folders, numpy = [fetch_wheels(_requirements(LIBRARIES))], fetch_wheels(_requirements(["numpy"]))
    folders += filter(None, map(_library_for, {_top(each): each for each in contents.imports}.values()))
    code = _game_files(contents, warn) | _under(f"{_SITE_PACKAGES}/engine", _read(_ENGINE, without=DESKTOP_ONLY))
    for folder in reversed(folders):
        code |= _under(_SITE_PACKAGES, _read(folder, without=("numpy",)))
    files = {name: (runtime / name).read_bytes() for name in PYODIDE_FILES} | {NUMPY: zipped(_read(numpy))}
    code |= _late({"numpy": NUMPY})
    compiled, needs_numpy = _rehearse(
        runtime, {"playfield.zip": zipped(code, ZIP_STORED), NUMPY: files[NUMPY]}, contents.imports
    )
    for each in contents.imports:
        if _top(each) in USELESS:
            warn(f"{each} works in a browser, but nothing can start a thread or a process or open a socket there.")

    core, others = _split_stdlib(files[STDLIB], compiled)
    code = _with_bytecode(code, {path: content for path, content in compiled.items() if ".zip/" not in path})
    code |= _late(dict.fromkeys(others, STDLIB) | {"numpy": NUMPY})
    files |= sound_files(contents, warn)
    return Bundle(files | {CODE: _solid(code), CORE: _solid(core)}, needs_numpy, [*folders, numpy])


def _with_bytecode(code: Files, compiled: Files) -> Files:
    """A compiled module of the engine or its libraries replaces its source. A game keeps its source, for tracebacks."""
    files, ours = dict(code), tuple(f"{_SITE_PACKAGES}/{name}/" for name in ("engine", *LIBRARIES))
    for path, content in compiled.items():
        source = re.sub(r"__pycache__/(\w+)\..*", r"\1.py", path)
        if source.startswith(ours):
            del files[source]
            files[f"{source}c"] = content
        else:
            files[path] = content
    return files


def _late(archives: dict[str, str]) -> Files:
    return {f"{_ROOT}/{LATE_FILE}": json.dumps(archives).encode()}


def _split_stdlib(stdlib: bytes, compiled: Files) -> tuple[Files, list[str]]:
    """Returns the files of the standard modules that a start imports, and the names of the other standard modules."""
    core = {name: content for path, content in compiled.items() if (name := path.partition(".zip/")[2])}
    loaded = set(map(module_of, core))
    with ZipFile(BytesIO(stdlib)) as archive:
        unloaded = [name for name in archive.namelist() if module_of(name) in loaded and f"{name}c" not in core]
        late = {name for name in unloaded if name.endswith(".py") and not name.startswith(KEPT_AT_HAND)}
        core |= {name: archive.read(name) for name in unloaded if name not in late}
        parts = {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in late}
        return core, sorted(set(map(module_of, archive.namelist())) - loaded | parts)


def _requirements(names: Iterable[str]) -> list[str]:
    return [each for each in requires("playfield") or () if each.startswith(tuple(names))]


def _top(statement: Import) -> str:
    return statement.module.partition(".")[0]


def _library_for(statement: Import) -> Path | None:
    """Fetches the imported library: the installed version if it is pure Python, or else any that Pyodide can run."""
    name = libraries().get(_top(statement))
    if not name or _top(statement) in (*LIBRARIES, "numpy", "engine") or statement.is_optional:
        return None
    installed = distribution(name)
    is_pure = "none-any" in (installed.read_text("WHEEL") or "")
    try:
        return fetch_wheels([f"{name}=={installed.version}" if is_pure else name])
    except PlayfieldError:
        raise PlayfieldError(
            f"{statement} cannot work in a browser: pip finds no wheel of {name} for Pyodide, or has no network."
        ) from None


def _game_files(contents: Contents, warn: Callable[[str], None]) -> Files:
    files = with_stubs({place: file.read_bytes() for place, file in contents.files.items()}, contents)
    files = with_prepared_fonts(files, contents, warn)
    return _under(_ROOT, files | {RELEASE_FILE: msgspec.json.encode(contents.release)}) | _under(
        DECODED.name, contents.pictures
    )


def _rehearse(runtime: Path, files: Files, imports: list[Import]) -> tuple[Files, bool]:
    """Starts the games on Pyodide. Returns the compiled modules, and whether numpy was imported."""
    needed = [each for each in imports if not each.is_optional]
    with TemporaryDirectory() as folder:
        desk = Path(folder)
        for name, content in (files | {"imports.json": json.dumps([each.module for each in needed]).encode()}).items():
            (desk / name).write_bytes(content)
        command = node(Path(__file__).with_name("rehearsal.mjs"), runtime, desk)
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL
        )
        if done.returncode:
            last_line = "".join(done.stderr.strip().splitlines()[-1:])
            raise PlayfieldError(f"The game does not start on the browser's Python: {last_line}")
        report = json.loads((desk / "report.json").read_bytes())
        if missing := [f"{each} cannot work in a browser." for each in needed if each.module in report["missing"]]:
            raise PlayfieldError(" ".join(missing))
        if report["fault"]:
            raise PlayfieldError(f"The game does not start on the browser's Python: {report['fault']}")
        return _read(desk / "compiled", with_bytecode=True), report["needs_numpy"]


def _read(folder: Path, without: tuple[str, ...] = (), *, with_bytecode: bool = False) -> Files:
    """The folder's files, except tests, type stubs, C headers, and pip's records of this machine."""
    files = {}
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        path = file.relative_to(folder)
        is_needless = path.suffix in (".pyi", ".h", ".a", ".pyc") or not {"tests", "sboms", "RECORD"}.isdisjoint(
            path.parts
        )
        if with_bytecode or not (is_needless or any(map(path.is_relative_to, without))):
            files[path.as_posix()] = file.read_bytes()
    return files


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def _solid(files: Files) -> bytes:
    """A zip file compressed as a whole, which is smaller, and which the browser inflates faster than Python can."""
    return zlib.compress(zipped(files, ZIP_STORED))


def zipped(files: Mapping[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """A zip file with no dates in it, so that the same files give the same bytes."""
    with BytesIO() as stream:
        with ZipFile(stream, "w") as archive:
            for path, content in sorted(files.items()):
                entry = ZipInfo(path)
                entry.external_attr = (0o40755 if path.endswith("/") else 0o100644) << 16
                archive.writestr(entry, content, method)
        return stream.getvalue()
