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


def check_input(lines):
    need(len(lines[0]) == 2, "expected two numbers on the first line")
    people, length = lines[0]
    need(2 <= people <= 1000 and people <= length < 2**31, "a number is out of range")
    need(len(lines) == people + 1, "expected one line for each person")
    for cuts in lines[1:]:
        need(len(cuts) == people - 1, "a person has the wrong number of cuts")
        need(all(a < b for a, b in zip([0] + cuts, cuts + [length])), "cuts must rise")


def check_output(case, output):
    people, length = case[:2]
    need(len(output) == 2 * people, f"expected {people} sections")
    sections = rows(output, 2)
    for person, cuts in enumerate(rows(case[2:], people - 1)):
        own = zip((0,) + cuts, cuts + (length,))
        need(sections[person] in own, f"person {person + 1} has no such section")
    sections.sort()
    for first, second in zip(sections, sections[1:]):
        need(first[1] <= second[0], f"the sections {first} and {second} overlap")


with open(sys.argv[1], "rb") as file:
    case = integers(file.read())
try:
    check_output(case, integers(sys.stdin.buffer.read()))
except Rejected as reason:
    with open(sys.argv[3] + "/judgemessage.txt", "w") as file:
        print(reason, file=file)
    sys.exit(43)
sys.exit(42)
