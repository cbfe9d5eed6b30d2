"""A child's end of its socket: whole messages, each after its length."""

import os

HEADER = 4


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(HEADER) + message


class Channel:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.reader = os.fdopen(descriptor, "rb", 1 << 16)

    def receive(self) -> bytes:
        header = self.reader.read(HEADER)
        if len(header) < HEADER:
            raise EOFError
        return self.reader.read(int.from_bytes(header))

    def send(self, message: bytes) -> None:
        left = memoryview(framed(message))
        while left:
            left = left[os.write(self.descriptor, left) :]
