import unittest

from averages import mean


class Means(unittest.TestCase):
    def test_four(self):
        self.assertEqual(mean([1, 1, 1, 2]), 1.25)
