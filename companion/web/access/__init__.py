"""Who may come in: the key, signing in, and the guard on every route."""
