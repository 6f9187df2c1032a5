"""The balance lab: many computer games without a window, and what they add up to."""
