with open(sys.argv[1], "rb") as file:
    case = integers(file.read())
try:
    check_output(case, integers(sys.stdin.buffer.read()))
except Rejected as reason:
    with open(sys.argv[3] + "/judgemessage.txt", "w") as file:
        print(reason, file=file)
    sys.exit(43)
sys.exit(42)
