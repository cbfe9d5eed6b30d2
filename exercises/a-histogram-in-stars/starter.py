width = int(input())
# Your code here: read the visits, and print the histogram.
