"""You divide by zero when the camera never names the animal, or the animal never comes. Guard each
of the two divisions, and give 0.0."""


def share(part, whole):
    return part / whole
