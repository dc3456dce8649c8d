"""Paper nights for a group with real names, each as a record."""

import random

from tests.names import REAL_NAMES


def night(date, seed=0, *, names=REAL_NAMES[:16], guests=12, rounds=6, title=""):
    luck = random.Random(seed)
    lines = [f"date: {date}", *[f"title: {title}"] * bool(title), "mode: party", "sets: 1"]
    lines.append(f"players: {', '.join(luck.sample(names, guests))}")
    for number in range(rounds):
        lines += ["next"] * bool(number)
        for table in range(1, guests // 4 + 1):
            side = luck.choice((1, 2))
            lines.append(f"table {table}: winner {side}" + f" buncos {side}" * (luck.random() < 0.3))
    return "\n".join(lines) + "\n"
