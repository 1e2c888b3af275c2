"""The migration to revision 5 replays old games by today's rules, and must get its old answers.

It asks who the players were, when each joined, and whether the game counted. If this fails, the
change to the rules would also change who is who in a league that is upgraded.
"""

from pathlib import Path

from companion.backup.archive import read_backup
from companion.storage.migrations.released_members import ReleasedGame

BACKUP = Path(__file__).with_name("released") / "2" / "backup.zip"
AS_RELEASED = {
    "V21S90": (True, [("Zoë", 0), ("Bob", 0), ("李雷", 0), ("Devi", 10)]),
    "86W7YT": (True, [("Ann", 0), ("Bob", 0), ("Cai", 0)]),
    "CQRE3P": (False, [("Zoë", 0), ("Bob", 0), ("李雷", 0)]),
    "5HWP9T": (True, [("Bobby", 0), ("John", 0), ("Émile", 0)]),
    "PSHHQT": (True, [("John", 0), ("Bob", 0), ("Émile", 0)]),
    "KYKCH6": (True, [("Émile", 0), ("John", 0), ("Zoë", 0)]),
}


def test_todays_rules_give_the_migration_the_answers_that_it_was_released_with():
    answers = {}
    for record, _ in read_backup(BACKUP.read_bytes()).games:
        log = record.replay()
        game = ReleasedGame.of(record.code, False, log, {})
        players = [(name, log.joined(player)) for player, name in game.players.items()]
        answers[record.code] = (game.counts, players)
    assert answers == AS_RELEASED
