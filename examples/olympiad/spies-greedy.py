"""A wrong solution to Fair Exchange that passes the sample: whoever owes more gives."""
import sys

balances = [0] * (int(input()) + 1)
for line in sys.stdin:
    a, b = map(int, line.split())
    if a > 0:
        giver, receiver = (a, b) if balances[a] <= balances[b] else (b, a)
        balances[giver] += 1
        balances[receiver] -= 1
        print(giver, receiver)
