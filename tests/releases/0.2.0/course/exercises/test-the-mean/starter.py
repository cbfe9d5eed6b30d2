import unittest

from averages import mean


class Means(unittest.TestCase):
    def test_two(self):
        self.assertEqual(mean([1, 3]), 2)
