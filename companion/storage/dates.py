"""Which day a game belongs to, by this computer's clock."""

from datetime import UTC, date, datetime, timedelta

YEARS = range(1900, 3000)
"""The years in which a game may be dated."""

_DAY_ENDS_AT = timedelta(hours=5)
# Windows knows no time zone for the first hours of 1970, where a clock that was never set begins.
_EARLIEST_ZONED = datetime(1970, 1, 3, tzinfo=UTC)


def now() -> datetime:
    """Return the time in UTC, to the second, as it is stored with a game or a move."""
    return datetime.now(UTC).replace(microsecond=0)


def today() -> date:
    return local(now()).date()


def local(moment: datetime) -> datetime:
    """Return the moment in this computer's time zone."""
    return moment.astimezone(max(moment, _EARLIEST_ZONED).astimezone().tzinfo)


def date_of_evening(moment: datetime) -> date:
    """Return the date of a game started at this moment. Before 5 a.m., that is the day before."""
    return (local(moment) - _DAY_ENDS_AT).date()
