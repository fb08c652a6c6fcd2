"""After 20 rounds every number is in a cycle whose length is 1 or 8."""
number, rounds = map(int, input().split())
for _ in range(min(rounds, 24 + rounds % 8)):
    number = sum(int(digit) ** 2 for digit in str(number))
print(number)
