"""The embedded relay, as MQTT.js finds it."""

import pytest

from tests.support.brokers import Embedded, probe


@pytest.fixture
def broker(site):  # building the site installs MQTT.js
    with Embedded() as broker:
        yield broker


def test_a_late_client_gets_the_last_retained_message_of_its_own_topic_only(broker):
    assert probe(broker, "retained") == {"late": ["new", "", "end"], "other": ["end"], "last": ["end"]}


def test_eight_clients_get_every_message_in_order_before_and_after_a_restart(broker):
    everything = [list(map(str, range(100)))] * 8
    assert probe(broker, "crowd") == everything
    broker.stop()
    assert "error" in probe(broker, "crowd")
    broker.start()
    assert probe(broker, "crowd") == everything


def test_a_message_of_3_mb_arrives(broker):
    assert probe(broker, "large") == [3_000_000]


def test_idle_clients_outlast_the_keep_alive(broker):
    assert probe(broker, "idle") == ["still here"]


def test_what_a_client_sends_just_before_it_leaves_arrives(broker):
    assert probe(broker, "parting") == list(map(str, range(20)))
