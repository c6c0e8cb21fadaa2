"""Trains a small agent on Snake, with numpy and Gymnasium. Run it: python examples/snake_agent.py"""

import sys
from typing import Any

import gymnasium
import numpy as np

STEPS = 150_000
MOST_STEPS_A_GAME = 1000
LEARNING_RATE, DISCOUNT = 0.1, 0.9

env = gymnasium.make("engine.gym:Playfield/Snake-v0", mode="endless", settings={"ticks_per_move": 1})
game: Any = env.unwrapped
HEAD, APPLE = game.legend.index("head"), game.legend.index("apple")
WAYS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
ACTIONS = [game.combinations.index((way,)) for way in WAYS]


def situation(grid: np.ndarray[Any, Any]) -> int:
    """Encodes the grid as a state number: which cells next to the head are deadly, and which way the apple lies."""
    row, col = divmod(int((grid == HEAD).argmax()), grid.shape[1])
    apple_row, apple_col = divmod(int((grid == APPLE).argmax()), grid.shape[1])
    number = 3 * int(np.sign(apple_row - row) + 1) + int(np.sign(apple_col - col) + 1)
    for down, across in WAYS.values():
        inside = 0 <= row + down < grid.shape[0] and 0 <= col + across < grid.shape[1]
        number = 2 * number + (not inside or int(grid[row + down, col + across]) not in (0, APPLE))
    return number


def play(
    values: np.ndarray[Any, Any], dice: np.random.Generator, curiosity: float, rate: float = 0
) -> tuple[float, int]:
    """One game of Q-learning. Returns its score and its length."""
    now, score = situation(env.reset(seed=int(dice.integers(10**9)))[0]), 0.0
    for steps in range(1, MOST_STEPS_A_GAME + 1):
        choice = int(dice.integers(4) if dice.random() < curiosity else values[now].argmax())
        grid, reward, over, _, _ = env.step(ACTIONS[choice])
        after, score = situation(grid), score + float(reward)
        worth = -10 if over else float(reward) + DISCOUNT * values[after].max()
        values[now, choice] += rate * (worth - values[now, choice])
        now = after
        if over:
            return score, steps
    return score, MOST_STEPS_A_GAME


def main(steps: int = STEPS) -> None:
    dice, values, done = np.random.default_rng(0), np.zeros((9 * 16, 4)), 0
    while done < steps:
        done += play(values, dice, curiosity=max(0.3 - done / steps, 0.02), rate=LEARNING_RATE)[1]
    for name, curiosity in (("Random play", 1), ("Trained agent", 0)):
        print(f"{name}: {np.mean([play(values, dice, curiosity)[0] for _ in range(30)]):.1f} points a game")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
