"""The fixed furniture round the board: bars, the piece card, the dice tray, the log, tips."""
