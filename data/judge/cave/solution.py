"""Sweep from left to right, joining each point to the earlier ones that it can see."""
import sys
from collections import deque


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


numbers = map(int, sys.stdin.read().split())
(ceiling_count, floor_count), *points = zip(numbers, numbers)
ceiling = [(point, True) for point in points[1 : ceiling_count - 1]]
floor = [(point, False) for point in points[ceiling_count + 1 :]]

front = deque(points[:1])  # from the floor up to the ceiling
beams = []
for point, on_ceiling in sorted(ceiling + floor):
    if on_ceiling:
        while len(front) > 1 and turn(front[-2], point, front[-1]) > 0:
            front.pop()
            beams.append(front[-1] + point)
        front.append(point)
    else:
        while len(front) > 1 and turn(front[0], point, front[1]) > 0:
            front.popleft()
            beams.append(front[0] + point)
        front.appendleft(point)
beams.pop()  # the last is the ceiling's own edge
sys.stdout.write("".join("%d %d %d %d\n" % beam for beam in beams))
