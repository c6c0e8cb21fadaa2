"""What the page's JavaScript does for Python. `static/page.js` implements this protocol."""

from array import array
from typing import Any, Protocol


class Browser(Protocol):
    address: str
    has_full_screen: bool

    def fetch_now(self, name: str) -> Any:
        """One of the site's files, as a JavaScript array of bytes. The page freezes until the file has come."""

    def add_bitmap(self, number: int, width: int, height: int, rgba: bytes) -> None: ...

    def forget_bitmap(self, number: int) -> None: ...

    def draw(self, rows: "array[float]") -> None: ...

    def has_sound(self, path: str) -> bool: ...

    def add_sound(self, path: str, file: bytes) -> None: ...

    def play_sound(self, path: str, gain: float) -> None: ...

    def play_music(self, path: str, gain: float) -> None:
        """Loops the tune in place of any other. An empty path stops the music, and a gain of 0 pauses the music."""

    def get_items(self, prefix: str) -> str:
        """The stored items whose keys start with the prefix, as a JSON object."""

    def set_item(self, key: str, text: str) -> bool:
        """Stores an item, or removes the item if the text is empty. False if the browser refuses."""

    def storage_size(self) -> int:
        """The characters that all pages on this origin have in localStorage."""

    def download(self, name: str, content: bytes) -> None: ...

    def share(self, link: str) -> None: ...

    def show_controls(self, as_json: str) -> None: ...

    def show_depth(self, depth: int) -> None:
        """How many pages the browser's Back button can go up."""

    def show_muted(self, is_muted: bool) -> None: ...

    def switch_full_screen(self) -> None: ...

    def pick_replay(self) -> None: ...

    def open_licences(self) -> None: ...

    def show_link(self, link: str) -> None: ...

    def show_message(self, text: str) -> None: ...

    def show_fault(self, traceback: str, has_replay: bool) -> None: ...
