"""The Python side of a site: the engine, its libraries and the games, tried and compiled on Pyodide."""

import json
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
from engine.export.contents import Cargo
from engine.export.downloads import PYODIDE_FILES, PYTHON, fetch_pyodide, fetch_wheels, node
from engine.export.imports import Import
from engine.export.libraries import libraries
from engine.export.sounds import sound_files, with_stubs
from engine.loader.release import RELEASE_FILE
from engine.media.art import DECODED
from engine.web.starting import LATE_FILE, ROOT, module_of

Files = dict[str, bytes]  # by their paths

CODE, NUMPY, STDLIB = "playfield.zlib", "numpy.zip", "python_stdlib.zip"
CORE = "stdlib-core.zlib"  # the part of the standard library that a start needs, compiled
LIBRARIES = ("esper", "msgspec", "platformdirs", "tomlkit")  # those that a running game needs
DESKTOP_ONLY = ("cli", "export", "terminal", "window", "web/static")
USELESS = ("concurrent", "multiprocessing", "socket", "subprocess", "threading")  # they import, and cannot start things

_ENGINE = Path(__file__).parent.parent
_ROOT, _SITE_PACKAGES = ROOT.name, f"lib/python{PYTHON}/site-packages"


@dataclass
class Bundle:
    files: Files  # for the page to fetch
    needs_numpy: bool  # from the start
    wheel_folders: list[Path]


def bundle(cargo: Cargo, warn: Callable[[str], None]) -> Bundle:
    runtime = fetch_pyodide()
    folders, numpy = [fetch_wheels(_requirements(LIBRARIES))], fetch_wheels(_requirements(["numpy"]))
    folders += filter(None, map(_library_for, {_top(each): each for each in cargo.imports}.values()))
    code = _game_files(cargo) | _under(f"{_SITE_PACKAGES}/engine", _read(_ENGINE, without=DESKTOP_ONLY))
    for folder in reversed(folders):
        code |= _under(_SITE_PACKAGES, _read(folder, without=("numpy",)))
    files = {name: (runtime / name).read_bytes() for name in PYODIDE_FILES} | {NUMPY: zipped(_read(numpy))}
    code |= _late({"numpy": NUMPY})
    compiled, needs_numpy = _rehearse(
        runtime, {"playfield.zip": zipped(code, ZIP_STORED), NUMPY: files[NUMPY]}, cargo.imports
    )
    for each in cargo.imports:
        if _top(each) in USELESS:
            warn(f"{each} works in a browser, but nothing can start a thread or a process or open a socket there.")

    core, others = _split_stdlib(files[STDLIB], compiled)
    code |= {path: content for path, content in compiled.items() if ".zip/" not in path}
    code |= _late(dict.fromkeys(others, STDLIB) | {"numpy": NUMPY})
    files |= sound_files(cargo, warn)
    return Bundle(files | {CODE: _solid(code), CORE: _solid(core)}, needs_numpy, [*folders, numpy])


def _late(archives: dict[str, str]) -> Files:
    return {f"{_ROOT}/{LATE_FILE}": json.dumps(archives).encode()}


def _split_stdlib(stdlib: bytes, compiled: Files) -> tuple[Files, list[str]]:
    """The files of each top-level module that was loaded, compiled as far as they were; and the other modules."""
    core = {name: content for path, content in compiled.items() if (name := path.partition(".zip/")[2])}
    loaded = set(map(module_of, core))
    with ZipFile(BytesIO(stdlib)) as archive:
        names = archive.namelist()
        core |= {name: archive.read(name) for name in names if module_of(name) in loaded and f"{name}c" not in core}
    return core, sorted(set(map(module_of, names)) - loaded)


def _requirements(names: Iterable[str]) -> list[str]:
    return [each for each in requires("playfield") or () if each.startswith(tuple(names))]


def _top(statement: Import) -> str:
    return statement.module.partition(".")[0]


def _library_for(statement: Import) -> Path | None:
    """The installed version, if it is pure Python. Few versions of a compiled library have a wheel for Pyodide."""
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


def _game_files(cargo: Cargo) -> Files:
    files = with_stubs({place: file.read_bytes() for place, file in cargo.files.items()}, cargo)
    return _under(_ROOT, files | {RELEASE_FILE: msgspec.json.encode(cargo.release)}) | _under(
        DECODED.name, cargo.pictures
    )


def _rehearse(runtime: Path, files: Files, imports: list[Import]) -> tuple[Files, bool]:
    """Returns the compiled modules, and whether numpy was loaded."""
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
    """Without what no running program reads: tests, type stubs, C headers, and pip's notes of this machine."""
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
    """A zip file that is compressed as a whole. That is smaller, and the browser undoes it sooner than Python would."""
    return zlib.compress(zipped(files, ZIP_STORED))


def zipped(files: Mapping[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with BytesIO() as stream:
        with ZipFile(stream, "w") as archive:
            for path, content in sorted(files.items()):
                entry = ZipInfo(path)
                entry.external_attr = (0o40755 if path.endswith("/") else 0o100644) << 16
                archive.writestr(entry, content, method)
        return stream.getvalue()
