"""Helpers for tests that compare rendered pixels."""

import os

import pytest


def unavailable(reason):
    """Skip for want of a program or driver, except in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
