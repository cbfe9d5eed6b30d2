bird = input("Bird: ")
