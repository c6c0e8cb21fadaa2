"""`host`, `join` and `relay` as real programs, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

from engine.net.links import new_code

PLAYFIELD = [sys.executable, "-c", "from engine.cli import main; main()"]


@contextmanager
def running(*arguments):
    with subprocess.Popen([*PLAYFIELD, *arguments], stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()


def finished(*arguments):
    return subprocess.run([*PLAYFIELD, *arguments], capture_output=True, encoding="utf-8", timeout=90, check=False)


def test_a_host_and_a_friend_end_with_the_same_game_and_its_replay_holds(tmp_path):
    replay = tmp_path / "friend.replay"
    with running("host", "centipede", "--mode", "team", "--headless", "--ticks", "120") as host:
        link = host.stdout.readline().strip()
        assert link.startswith("http://127.0.0.1:")
        wrong = finished("join", f"{link.rsplit('/', 2)[0]}/{new_code()}/", "--headless")
        friend = finished("join", link, "--headless", "--ticks", "120", "--record", str(replay))
        ours, theirs = json.loads(host.communicate(timeout=60)[0].splitlines()[-1]), json.loads(friend.stdout)
    assert "There is no match at this link" in wrong.stderr
    assert (ours["tick"], ours["seat"]) == (120, 1)
    assert theirs == ours | {"seat": 2}
    assert finished("replay", str(replay), "--verify").returncode == 0


def test_a_relay_that_is_not_there_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
    result = finished("host", "snake", "--mode", "duel", "--headless", "--relay", f"ws://127.0.0.1:{port}")
    assert result.returncode == 2
    assert "The relay cannot be reached" in result.stderr
