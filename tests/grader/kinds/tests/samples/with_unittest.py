"""Ordinary unittest tests of `toolbox`."""

import builtins
import contextlib
import io
import unittest
from unittest import mock

from toolbox import *  # noqa: F403

# ruff: noqa: F405


class AccountTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.shared = Account([5])

    def test_assertions(self):
        self.assertIsInstance(self.shared, Account)
        self.assertAlmostEqual(hypotenuse(1, 1), sqrt(2))
        self.assertCountEqual([Point(1), Point(2)], [Point(2), Point(1)])
        self.assertListEqual(Stack([1]), [1])
        self.assertDictEqual(Tally(a=1), {"a": 1})
        self.assertLess(Money(1), 2)
        self.assertIs(identity(Colour.RED), Colour.RED)

    def test_exceptions(self):
        for amount in (6, 7):
            with self.subTest(amount), self.assertRaisesRegex(Overdrawn, f"by {amount - 5}"):
                self.shared.add(-amount)

    def test_warnings_and_logs(self):
        with self.assertWarns(Outdated), self.assertLogs("toolbox", "DEBUG") as logs:
            old()
        self.assertEqual(logs.output, ["DEBUG:toolbox:detail", "WARNING:toolbox:called old"])

    @mock.patch("sys.stdout", new_callable=io.StringIO)
    @mock.patch("toolbox.input", create=True, return_value="Ada")
    def test_patches(self, _, stdout):
        greet()
        self.assertEqual(stdout.getvalue(), "Hello, Ada!\n")

    def test_assignment_to_a_builtin(self):
        self.addCleanup(setattr, builtins, "input", input)
        builtins.input = lambda _: "Bo"
        with contextlib.redirect_stdout(io.StringIO()) as stdout:
            greet()
        self.assertEqual(stdout.getvalue(), "Hello, Bo!\n")

    @unittest.skip("not ready")
    def test_skipped(self):
        self.fail()

    @unittest.expectedFailure
    def test_expected_failure(self):
        self.assertEqual(self.shared.balance, 0)


class SkippedTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise unittest.SkipTest

    def test_skipped(self):
        self.fail()


class WaitingTest(unittest.IsolatedAsyncioTestCase):
    async def test_await(self):
        self.assertEqual(await later(1), 1)
