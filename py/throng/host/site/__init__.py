"""The steps that build the static site. `assemble` runs them."""
