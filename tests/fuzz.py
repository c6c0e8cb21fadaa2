"""Seeded damage to plain data, which gets past a reader's first checks more often than damaged bytes do."""

import msgspec

ODD = [None, True, -1, 0, 1, 2, 3, 4, 5, 2**31 - 1, 2**63, -0.5, 1e12, 1e308, "", "\0", "2:left", "x" * 99, b"", b"x"]
ODD += [float("nan"), float("inf"), [], [[]], [0], [None, 1], [1e9, -1e9], {}, {"a": 1}]


def with_an_odd_value(data, dice):
    """A copy in which one value, at any depth, is odd, doubled or missing."""
    if not (isinstance(data, list | dict) and data) or dice.random() < 0.05:
        return dice.choice(ODD)
    copy = data.copy()
    key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if (roll := dice.random()) < 0.05:
        del copy[key]
    elif roll < 0.1 and isinstance(copy, list):
        copy.insert(key, copy[key])
    else:
        copy[key] = with_an_odd_value(copy[key], dice)
    return copy


def fuzzed(content, dice, codec=msgspec.msgpack):
    """Mostly with an odd value, and otherwise with a few bytes changed or cut."""
    if dice.random() < 0.8:
        try:
            return codec.encode(with_an_odd_value(codec.decode(content), dice))
        except msgspec.DecodeError:
            pass  # it is in another format
    place = dice.randrange(len(content) + 1)
    return content[:place] + dice.randbytes(dice.randrange(3)) + content[place + dice.choice([1, 2, len(content)]) :]
