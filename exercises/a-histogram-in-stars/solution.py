width = int(input())
bins = [int(word) // width for word in input().split()]

for number in range(min(bins), max(bins) + 1):
    start = number * width
    print(f"{start}-{start + width - 1}:", "*" * bins.count(number))
