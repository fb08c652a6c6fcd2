"""Round k serves whoever is still waiting and has the k-th section that ends first."""
people, length = map(int, input().split())
cuts = [[0, *map(int, input().split()), length] for _ in range(people)]
waiting = set(range(people))
sections = [None] * people
for k in range(people):
    served = min(waiting, key=lambda person: cuts[person][k + 1])
    sections[served] = cuts[served][k : k + 2]
    waiting.remove(served)
for section in sections:
    print(*section)
