def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def check_input(lines):
    need(all(len(line) == 2 for line in lines), "expected two numbers on each line")
    sizes, points = lines[0], lines[1:]
    need(all(3 <= size <= 49999 for size in sizes), "a wall has 3 to 49,999 points")
    need(len(points) == sum(sizes), "the number of points is wrong")
    need(all(0 <= min(p) and max(p) <= 2**30 for p in points), "a point is out of range")
    ceiling, floor = points[: sizes[0]], points[sizes[0] :]
    need(ceiling[0] == floor[0] and ceiling[-1] == floor[-1], "the ends differ")
    for wall in ceiling, floor:
        need(all(a[0] < b[0] for a, b in zip(wall, wall[1:])), "x must rise")
        need(all(map(turn, wall, wall[1:], wall[2:])), "two edges are in line")
    for wall, other, side in (ceiling, floor, 1), (floor, ceiling, -1):
        at = 0
        for point in wall[1:-1]:
            while other[at + 1][0] < point[0]:
                at += 1
            need(side * turn(other[at], other[at + 1], point) > 0, "the walls meet")


def check_output(case, output):
    """Each beam, inner ones first, must cut one anticlockwise triangle off the wall."""
    points = rows(case[2:], 2)
    wall = points[case[0] :] + points[case[0] - 2 : 0 : -1]
    places = {point: place for place, point in enumerate(wall)}
    need(len(output) == 4 * (len(wall) - 3), f"expected {len(wall) - 3} beams")
    ends = [places.get(point) for point in rows(output, 2)]
    need(None not in ends, "a beam ends at no point of the cave")
    starts = [[] for _ in wall]
    for a, b in rows(ends, 2) + [(0, len(wall) - 1)]:
        starts[max(a, b)].append(min(a, b))
    uncut = []
    for end, point in enumerate(wall):
        for start in sorted(starts[end], reverse=True):
            need(
                uncut[-2:-1] == [start] and turn(wall[start], wall[uncut.pop()], point) > 0,
                f"the beam from {wall[start]} to {point} cuts off no triangle of the cave",
            )
        uncut.append(end)
