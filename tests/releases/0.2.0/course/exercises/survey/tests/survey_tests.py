import unittest

from field.notes import seconds
from main import minutes


class Survey(unittest.TestCase):
    def test_seconds(self):
        self.assertEqual(seconds(), 90)

    def test_minutes(self):
        self.assertEqual(minutes(), 1.5)
