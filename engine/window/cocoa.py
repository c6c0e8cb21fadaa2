"""On a Mac, Cmd-Q and the Dock's Quit end the process from inside Cocoa, so that no `finally` runs."""

from collections.abc import Callable
from importlib import import_module

_observers: list[object] = []  # Cocoa does not keep its observers alive


def before_cocoa_quits(last_act: Callable[[], None]) -> None:
    cocoapy = import_module("pyglet.libs.darwin.cocoapy")
    subclass = cocoapy.ObjCSubclass("NSObject", "PlayfieldObserver")

    class Methods:  # pyglet's bridge needs the methods to be in a class
        @subclass.method("v@")  # type: ignore[untyped-decorator]
        def willTerminate_(self, _notification: object) -> None:  # noqa: N802
            last_act()

    observer = cocoapy.ObjCClass("PlayfieldObserver").alloc().init()
    _observers.extend([subclass, Methods, observer])
    cocoapy.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoapy.get_selector("willTerminate:"),
        cocoapy.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
