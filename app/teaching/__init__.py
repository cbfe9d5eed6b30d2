"""Teaching a class: who is in it, what they are set, and the marks that they earn."""
