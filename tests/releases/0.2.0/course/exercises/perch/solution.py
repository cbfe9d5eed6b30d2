from datetime import timedelta


class Full(Exception):
    pass


class Perch:
    def __init__(self, room):
        self.room = room

    def __len__(self):
        return self.room

    def land(self, birds):
        if birds > self.room:
            raise Full("no room")


def line_up(birds):
    birds.sort()


def call(bird):
    print(f"{bird}!")


def loudest(birds, volume):
    return max(birds, key=volume)


def next_day(day):
    return day + timedelta(days=1)
