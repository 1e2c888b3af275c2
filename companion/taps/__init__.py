"""What a tap on a screen does to a game. Pure, like the rules beneath it."""
