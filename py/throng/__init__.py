"""Throng runs tabletop fights against swarms, mobs, packs and rampaging beasts."""
