"""The merchant's house: floors, walls, furniture, the chest and the key art."""
