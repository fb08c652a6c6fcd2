#!/usr/bin/env python3
"""A validator for a Kattis/ICPC package: exit status 42 accepts, and 43 rejects."""
import sys


class Rejected(Exception):
    pass


def need(condition, reason):
    if not condition:
        raise Rejected(reason)


def integers(text):
    words = text.split()
    for word in words:
        if not (word.isdigit() and len(word) < 30 or word == b"-1"):
            raise Rejected(f"expected a number, not {ascii(word[:40])[1:]}")
    return list(map(int, words))


def rows(numbers, width):
    return list(zip(*[iter(numbers)] * width))
