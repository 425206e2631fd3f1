"""pytest-playwright's `page` and `context`, made into a phone on which any error fails the test."""

from collections.abc import Iterator
from typing import Any

import pytest
from playwright.sync_api import BrowserContext

from tests.support.browser import PHONE, Errors, launch_options


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    return browser_type_launch_args | launch_options()


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args: dict[str, Any]) -> dict[str, Any]:
    return browser_context_args | PHONE


@pytest.fixture(autouse=True)
def errors(context: BrowserContext) -> Iterator[Errors]:
    """A test that provokes an error says so with `errors.allow("part of its text")`."""
    errors = Errors(context)
    yield errors
    assert not errors.unexpected(), "The page reported errors:\n" + "\n".join(errors.unexpected())
