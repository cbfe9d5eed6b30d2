"""You print empty bins before the shortest visit. Start at the bin that holds it."""

width = int(input())
bins = [int(word) // width for word in input().split()]

for number in range(max(bins) + 1):
    start = number * width
    print(f"{start}-{start + width - 1}:", "*" * bins.count(number))
