"""A child's end of its socket. Each message is sent as its length, followed by its bytes."""

import os
import socket

HEADER_BYTES = 4


def frame_message(message: bytes) -> bytes:
    return len(message).to_bytes(HEADER_BYTES) + message


class Channel:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.reader = os.fdopen(descriptor, "rb", 1 << 16, closefd=False)
        # The plain C type, which is quicker to create and which `mock.patch` cannot change.
        self._socket = socket.SocketType(socket.AF_UNIX, socket.SOCK_STREAM, 0, descriptor)

    def receive(self) -> bytes:
        header = self.reader.read(HEADER_BYTES)
        if len(header) < HEADER_BYTES:
            raise EOFError
        return self.reader.read(int.from_bytes(header))

    def send(self, message: bytes) -> None:
        # Not os.write, which in a child waits for the quota monitor.
        self._socket.sendall(frame_message(message))
