"""What a computer player is after, scenario by scenario."""
