"""Errors in words for a player in a browser, who can open none of the files that an error names."""

import re

from engine.userdata.home import home, scores_path, settings_path

_LINE_OF_CODE = re.compile(r"\S+\.py: Line \d+: ")
_CLEARING = "To start afresh, clear this site's data in your browser."


def reword(error: str) -> str:
    for path, name in ((scores_path(), "the stored scores"), (settings_path(), "the stored settings")):
        if str(path) in error:
            error = f"{error.replace(str(path), name).replace('The file is left as it is.', '').strip()} {_CLEARING}"
    error = re.sub(rf"{re.escape(str(home()))}/(\S+/)?", "", _LINE_OF_CODE.sub("", error))
    return error[:1].upper() + error[1:]
