"""Count the rows of each length, and skip whole families of them at once."""
from functools import lru_cache


@lru_cache(maxsize=None)
def ways(count, total):
    if count == 0 or total <= 0:
        return int(count == 0 and total == 0)
    return sum(ways(count - 1, total - block) for block in range(1, 10))


total, place = map(int, input().split())
count = 1
while place > ways(count, total):
    place -= ways(count, total)
    count += 1
for left in reversed(range(count)):
    block = 1
    while place > ways(left, total - block):
        place -= ways(left, total - block)
        block += 1
    total -= block
    print(block, end="")
print()
