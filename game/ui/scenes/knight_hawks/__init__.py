"""How any Knight Hawks scenario looks and is played: the hex map, the ships, their orders."""
