"""The benchmarks and trials are seldom run, so a name that has moved would go unnoticed."""

import pkgutil
from importlib import import_module

import pytest


@pytest.mark.parametrize("name", ["appliance.trial", "bench", "gallery", "manual", "soak", "wine"])
def test_each_can_still_be_imported(name):
    found = pkgutil.iter_modules(import_module(f"tests.{name}").__path__, f"tests.{name}.")
    assert [import_module(each.name) for each in found if not each.name.endswith("__main__")]
