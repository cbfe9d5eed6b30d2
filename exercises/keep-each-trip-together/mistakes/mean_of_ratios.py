"""You average the trips' own economies, which gives a short trip as much say as a long one. Divide
the total distance by the total fuel."""


def economy(km, litres, trips):
    return sum(km[i] / litres[i] for i in trips) / len(trips)
