"""Names that have broken other scorekeepers."""

UNUSUAL = ["Zoë", "O'Neil", "李雷", "دانا", "Nan 👵", "Smith, J", '"Ace"', "007"]
LIKE_CODE = ["None", "<b>Bob</b>", "{{7*7}}", "=1+1", "@Dad", "-Al", "+Jo", "http://a.bc"]
LONG = [f"{first} Fitzwilliam-Wolfe"[:24].ljust(24, "W") for first in "ABCDEFGH"]
