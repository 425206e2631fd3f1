"""Live play through Debian's Mosquitto."""

import pytest
from playwright.sync_api import expect

from tests.support.brokers import Mosquitto
from tests.support.page import fill, open_example, tap
from tests.support.table import expect_mark, join, troubled_evening


@pytest.mark.parametrize("example", ["skeleton-mob", "storyteller-rats"])
def test_a_troubled_evening(phones, site_url, example):
    with Mosquitto() as broker:
        troubled_evening(phones, site_url, broker, example)


def test_a_password_travels_in_the_join_link(phones, site_url):
    with Mosquitto(user="table", password="sesame") as broker:
        gm = open_example(phones(), site_url, "skeleton-mob")
        tap(gm, "Share", "Go live")
        fill(gm, {"Address": broker.address, "User name": "table", "Password": "wrong"})
        tap(gm, "Test relay")
        expect(gm.get_by_role("alert")).to_contain_text("refused the user name or password")
        fill(gm, {"Password": "sesame"})
        tap(gm, "Go live", "Back")
        expect_mark(join(phones(), gm.input_value("#link"), "Alice"), "Live")
