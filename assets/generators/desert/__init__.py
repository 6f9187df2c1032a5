"""The desert camp's pictures: sand, tents, dunes, ruins, the oasis and the key art."""
