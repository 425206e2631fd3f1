"""Immutable records, and their checked passage to and from plain data."""

from throng.records.record import REQUIRED, Field, Record, Refusal, Tagged, field

__all__ = ["REQUIRED", "Field", "Record", "Refusal", "Tagged", "field"]
