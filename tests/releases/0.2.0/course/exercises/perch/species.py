BIRDS = ["wren", "robin", "thrush"]
