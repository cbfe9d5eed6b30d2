"""Your histogram lacks its last bin. `range` stops just before its second number, so add 1."""

width = int(input())
bins = [int(word) // width for word in input().split()]

for number in range(min(bins), max(bins)):
    start = number * width
    print(f"{start}-{start + width - 1}:", "*" * bins.count(number))
