"""The addresses by which phones might reach this computer. Nothing is sent to find them."""

import re
import socket
from ipaddress import IPv4Address

import psutil  # type: ignore[import-untyped]

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|lx[cd]br|podman|cni|vmnet|vmware|vbox|virtualbox"
    r"|u?tun|tap|wg|ppp|tailscale|zt|zerotier|.*vpn",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)


def lan_addresses() -> list[str]:
    """The likeliest first."""
    ranked = [
        (bool(VIRTUAL.match(name)), ip.is_link_local, not ip.is_private, not WIRELESS.match(name), ip)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and not (ip := IPv4Address(entry.address)).is_loopback
    ]
    return [str(rank[-1]) for rank in sorted(ranked)]
