"""You print only the bins that hold a visit. A gap is part of the shape, so go through every bin
number from the lowest to the highest."""

width = int(input())
bins = [int(word) // width for word in input().split()]

for number in sorted(set(bins)):
    start = number * width
    print(f"{start}-{start + width - 1}:", "*" * bins.count(number))
