from deliveries import distances, exact_distance, times

from grader import check


def predictions(model, km, minutes):
    """What the model says of each delivery, before it is told the outcome."""
    said = []
    for distance, time in zip(km, minutes):
        said.append(model.predict(distance))
        model.update(distance, time)
    return said


@check("Predicts 0.0, then the first time, then from the line", cases=4)
def typical(code, rng):
    km = rng.sample(range(1, 15), rng.size(4, 10))
    return predictions(code.DeliveryModel(), km, [round(each) for each in times(rng, km)])


@check("Predicts the mean until there are two different distances", cases=3)
def one_distance(code, rng):
    usual, model = exact_distance(rng), code.DeliveryModel()
    # A repeated time, and an outlier that parts the mean from the median.
    first = rng.randint(10, 20)
    minutes = [first, first, first + 10, *times(rng, [usual] * rng.size(0, 4))]
    said = predictions(model, [usual] * len(minutes), minutes)
    # One other distance, however close, gives a line. It stays when the usual one comes back.
    km = [usual + (0.125 if rng.case % 2 else 2), usual, usual]
    return [*said, *predictions(model, km, [first + 12, first + 1, first + 3]), model.predict(15)]


@check("Follows the line anywhere, and learns nothing from a question", cases=3)
def questions(code, rng):
    model = code.DeliveryModel()
    said = [model.predict(3)]
    km = [rng.randint(3, 5), rng.randint(8, 9), *rng.sample(range(10, 15), rng.size(0, 4))]
    # This line is below zero at 0.5 km.
    for distance, time in zip(km, times(rng, km, intercept=-20, slope=8)):
        said += [*predictions(model, [distance], [time]), model.predict(0.5), model.predict(30)]
    return said


@check("Keeps each model's deliveries to itself", cases=2)
def independent(code, rng):
    km = distances(rng, rng.size(2, 5))
    bike = code.DeliveryModel()
    said = predictions(bike, km, times(rng, km))
    van = code.DeliveryModel()
    said += predictions(van, km, times(rng, km, intercept=15, slope=1))
    return [*said, bike.predict(20), van.predict(20)]


@check("Remembers every delivery, however many there are", cases=1, seconds=10)
def long_run(code, rng):
    # The first distance is like no other, so the model never starts on a run of equal tenths.
    km = [15.5, *rng.choices(distances(rng, 40), k=rng.size(5, 110))]
    return predictions(code.DeliveryModel(), km, times(rng, km))
