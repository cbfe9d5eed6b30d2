count = int(input())
print(2 * count if count > 0 else 0)
