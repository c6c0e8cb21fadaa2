"""Arithmetic that Python lacks."""


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low or high < low else high if value > high else value


def sign(value: float) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0
