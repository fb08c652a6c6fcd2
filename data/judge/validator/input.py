try:
    given = sys.stdin.buffer.read()
    lines = [integers(line) for line in given.split(b"\n")[:-1]]
    tidy = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    need(lines and given == tidy.encode(), "stray space, or a zero before a number")
    check_input(lines)
except Rejected as reason:
    print(reason, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
