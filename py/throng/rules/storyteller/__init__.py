"""The Storyteller core: d10 pools, health levels, dodge and soak."""
