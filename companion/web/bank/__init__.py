"""For the banker at a table: the board, its sheets and corrections."""
