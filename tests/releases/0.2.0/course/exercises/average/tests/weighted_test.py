import unittest

from averages import mean
from gradescope_utils.autograder_utils.decorators import number, visibility, weight


class Negatives(unittest.TestCase):
    @weight(5)
    @number("1.1")
    @visibility("hidden")
    def test_negative(self):
        self.assertEqual(mean([-1, -3]), -2)
