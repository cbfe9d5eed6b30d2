"""Your answers are right, but you go through the timetable afresh for each passenger. It is sorted,
so one look at its middle rules out half of it."""


def next_bus(departures, arrival):
    return next((time for time in departures if time >= arrival), None)
