import heapq
from dataclasses import dataclass, field


@dataclass(order=True)
class Bird:
    distance: float
    name: str = field(compare=False)


def classify_song(song, recordings, species, k):
    heap = []
    while recordings:
        squares = [(a - b) ** 2 for a, b in zip(song, recordings.pop())]
        heapq.heappush(heap, Bird(sum(squares) ** 0.5, species.pop()))
    tally = {}
    for _ in range(k):
        bird = heapq.heappop(heap)
        print(bird, end="")
        tally.setdefault(bird.name, []).append(bird.distance)
    return min(tally, key=lambda name: (-len(tally[name]), min(tally[name])))


if __name__ == "__main__":
    print(classify_song([0], [[1]], [input()], 1))
