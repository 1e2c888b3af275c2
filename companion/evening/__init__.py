"""Several games added up: who is who, the standings and the payments. Leagues build on this."""
