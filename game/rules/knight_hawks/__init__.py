"""The Knight Hawks advanced game, a module per rulebook section."""
