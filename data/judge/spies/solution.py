"""Walk trails: first from each spy with an odd number of pairs left, then from all."""
import sys

count = int(sys.stdin.readline())
names = [str(spy) for spy in range(count + 1)]
numbers = list(range(count + 1))
contacts = [set() for _ in names]
for line in sys.stdin:
    a, b = map(int, line.split())
    if a > 0:
        contacts[a].add(numbers[b])
        contacts[b].add(numbers[a])

gifts = []
for odd_only in True, False:
    for spy in numbers:
        if odd_only and len(contacts[spy]) % 2 == 0:
            continue
        while contacts[spy]:
            other = contacts[spy].pop()
            contacts[other].remove(spy)
            gifts.append(f"{names[spy]} {names[other]}\n")
            spy = other
sys.stdout.write("".join(gifts))
