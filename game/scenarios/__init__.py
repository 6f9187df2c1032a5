"""The scenarios: set-up, events and victory, each on top of one game's rules."""
