"""Walk trails: first from each spy with an odd number of pairs left, then from all."""
import sys


def main():
    count = int(sys.stdin.buffer.readline())
    names = [b"%d" % spy for spy in range(count + 1)]
    # Looking names up is quicker than int(), and rows of bytes are quicker than sets.
    number_of = {name: spy for spy, name in enumerate(names)}.get
    meets = [bytearray(count + 1) for _ in names]
    while lines := sys.stdin.buffer.readlines(1 << 16):
        spies = map(number_of, b"".join(lines).split())
        for a, b in zip(spies, spies):
            if a:
                meets[a][b] = meets[b][a] = 1

    # What a spy adds to a trail: the end of one line and the start of the next.
    links = [name + b"\n" + name + b" " for name in names]
    for odd_only in True, False:
        for spy in range(count + 1):
            if odd_only and meets[spy].count(1) % 2 == 0:
                continue
            trail = [names[spy] + b" "]
            row = meets[spy]
            while (other := row.find(1)) > 0:
                row[other] = 0
                row = meets[other]
                row[spy] = 0
                trail.append(links[other])
                spy = other
            sys.stdout.buffer.write(b"".join(trail)[: -len(names[spy]) - 1])


main()
