"""The engine that all the games share: state, steps, dice, views, history and saves."""
