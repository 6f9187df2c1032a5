"""How each scenario looks and is played. `base.Scene` alone can show any table game."""
