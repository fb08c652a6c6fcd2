def check_input(lines):
    need([len(line) for line in lines] == [2], "expected one line of two numbers")
    start, rounds = lines[0]
    need(1 <= start < 2**31 and 1 <= rounds < 2**63, "a number is out of range")
