def unordered(pairs):
    return {(a, b) if a < b else (b, a) for a, b in pairs}


def check_input(lines):
    need(len(lines[0]) == 1 and 2 <= lines[0][0] <= 1000, "expected 2 to 1000 spies")
    need(lines[-1] == [-1, -1], "the pairs must end with -1 -1")
    pairs = lines[1:-1]
    need(all(len(pair) == 2 for pair in pairs), "expected two spies on each line")
    distinct = unordered(pairs)
    need(len(distinct) == len(pairs), "a pair is listed twice")
    need(all(1 <= a < b <= lines[0][0] for a, b in distinct), "a pair is not two spies")


def check_output(case, output):
    pairs = unordered(rows(case[1:-2], 2))
    need(len(output) == 2 * len(pairs), f"expected {len(pairs)} pairs")
    gifts = rows(output, 2)
    need(unordered(gifts) == pairs, "the pairs are not those of the input")
    balances = [0] * (case[0] + 1)
    for giver, receiver in gifts:
        balances[giver] += 1
        balances[receiver] -= 1
    for spy, balance in enumerate(balances):
        need(abs(balance) <= 1, f"spy {spy} is out of balance by {abs(balance)}")
