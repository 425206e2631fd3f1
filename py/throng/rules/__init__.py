"""The rules: procedures over an immutable fight that know nothing of the page, the clock or chance."""
