def check_input(lines):
    need(len(lines[0]) == 2, "expected two numbers on the first line")
    people, length = lines[0]
    need(2 <= people <= 1000 and people <= length < 2**31, "a number is out of range")
    need(len(lines) == people + 1, "expected one line for each person")
    for cuts in lines[1:]:
        need(len(cuts) == people - 1, "a person has the wrong number of cuts")
        need(all(a < b for a, b in zip([0] + cuts, cuts + [length])), "cuts must rise")


def check_output(case, output):
    people, length = case[:2]
    need(len(output) == 2 * people, f"expected {people} sections")
    sections = rows(output, 2)
    for person, cuts in enumerate(rows(case[2:], people - 1)):
        own = zip((0,) + cuts, cuts + (length,))
        need(sections[person] in own, f"person {person + 1} has no such section")
    sections.sort()
    for first, second in zip(sections, sections[1:]):
        need(first[1] <= second[0], f"the sections {first} and {second} overlap")
