"""How long each relay takes to pass one message to eight MQTT.js clients on loopback."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.brokers import Embedded, Mosquitto, probe

with Embedded() as embedded, Mosquitto() as mosquitto:
    ours, theirs = probe(embedded, "latency"), probe(mosquitto, "latency")
for size, time in ours.items():
    print(
        f"{size:>3} kB: embedded {time:.1f} ms, Mosquitto {theirs[size]:.1f} ms ({theirs[size] / time:.1f}×)"
    )
