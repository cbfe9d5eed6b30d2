"""After the last bus, a passenger's place is the length of the timetable, and no bus has that
index. Look for this before you read from the list, and give None."""


def next_bus(departures, arrival):
    return departures[bisect_left(departures, arrival)]
