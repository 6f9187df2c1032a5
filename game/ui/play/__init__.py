"""What lies between the engine and the screens: playback, turns at one screen, storage."""
