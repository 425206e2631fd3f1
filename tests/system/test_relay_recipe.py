"""The Mosquitto settings in docs/hosting.md, run on loopback."""

import re

from build import ROOT
from tests.support.brokers import Mosquitto, free_port, probe
from tests.support.command import run

GUIDE = (ROOT / "docs/hosting.md").read_text("utf-8")


class AsDocumented(Mosquitto):
    def settings(self, folder):
        super().settings(folder)  # it writes the passwords
        (folder / "acl").write_text(re.search(r"printf '(.*)' >", GUIDE)[1].replace(r"\n", "\n"))
        self.certificate = folder / "fullchain.pem"
        request = ("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Test")
        files = ("-keyout", folder / "privkey.pem", "-out", self.certificate)
        run("openssl", *request, "-addext", "subjectAltName=IP:127.0.0.1", *files, check=True)
        text = re.search(r"```conf\n(.*?)```", GUIDE, re.DOTALL)[1]
        text = text.replace("1883 ", f"{free_port()} ").replace("8884 0.0.0.0", f"{self.port} 127.0.0.1")
        return re.sub("/etc/mosquitto(/certs)?", str(folder), text)


def test_the_documented_settings_give_a_secure_relay_for_one_user(site, monkeypatch):
    with AsDocumented(user="table", password="sesame") as broker:
        broker.address = broker.address.replace("ws:", "wss:")
        monkeypatch.setenv("NODE_EXTRA_CA_CERTS", str(broker.certificate))
        assert probe(broker, "retained", "table", "sesame")["late"] == ["new", "", "end"]
        assert "Not authorized" in probe(broker, "retained", "table", "wrong")["error"]
        assert "Not authorized" in probe(broker, "retained")["error"]
