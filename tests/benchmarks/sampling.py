"""Taking turns, so that a machine's drift falls on every measurement alike."""

import math
import random
from collections import defaultdict

PAUSE = 0.015
# The server may put off part of a write's work. That must not land on the baseline's next sample.
LONG_PAUSE = 0.08


def interleave(wire, works, rounds, pause=PAUSE):
    """What each work returned in each round. A tenth as many rounds again warm up first."""
    samples, order, chance = defaultdict(list), list(works), random.Random(0)
    for number in range(-max(2, rounds // 10), rounds):
        chance.shuffle(order)
        for name in order:
            wire.pause(pause)
            sample = works[name]()
            if number >= 0:
                samples[name].append(sample)
    return samples


def p95(samples):
    return sorted(samples)[math.ceil(len(samples) * 0.95) - 1]
