bird = input("Bird: ")
print("Hello,", bird)
