"""The screens and panels, each with the handlers of its buttons."""
