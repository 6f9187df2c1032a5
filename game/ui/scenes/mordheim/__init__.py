"""How Mordheim's warriors look, and the tools that give them orders."""
