def check_input(lines):
    need([len(line) for line in lines] == [2], "expected one line of two numbers")
    total, place = lines[0]
    need(1 <= total < 64, "the total is out of range")
    counts = [1]
    for _ in range(total):
        counts.append(sum(counts[-9:]))
    need(1 <= place <= counts[total], "there is no such row")
