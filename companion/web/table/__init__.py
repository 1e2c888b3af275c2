"""What the board, the phones and the race all draw, and the answer to a tap on one of them."""
