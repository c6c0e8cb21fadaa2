"""What the page's JavaScript does for Python. `static/page.js` gives the object."""

from array import array
from typing import Any, Protocol


class Browser(Protocol):
    address: str

    def fetch_now(self, name: str) -> Any:
        """One of the site's files, as a JavaScript array of bytes. The page stands still until it has come."""

    def add_bitmap(self, number: int, width: int, height: int, rgba: bytes) -> None: ...

    def forget_bitmap(self, number: int) -> None: ...

    def draw(self, rows: "array[float]") -> None: ...

    def has_sound(self, path: str) -> bool: ...

    def add_sound(self, path: str, file: bytes) -> None: ...

    def play_sound(self, path: str, gain: float) -> None: ...

    def play_music(self, path: str, gain: float) -> None:
        """Loops the tune in place of any other. An empty path stops the music, and a gain of 0 pauses the music."""

    def recall(self, name: str) -> str:
        """What was stored under this name, or nothing."""

    def store(self, name: str, text: str) -> bool:
        """False if the browser refuses."""

    def download(self, name: str, content: bytes) -> None: ...

    def share(self, link: str) -> None: ...

    def show_controls(self, as_json: str) -> None: ...

    def show_link(self, link: str) -> None: ...

    def show_message(self, text: str) -> None: ...

    def show_fault(self, traceback: str, has_replay: bool) -> None: ...
