from statistics import mean


def predict_tide(X_train, y_train, X_new):
    def depth(time):
        readings = sorted(zip(X_train, y_train), key=lambda reading: abs(reading[0][0] - time))
        return mean(y for _, y in readings[:5])

    return [depth(time) for (time,) in X_new]
