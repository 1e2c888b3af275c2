"""How many wrong keys, unknown codes and phone taps a visitor is allowed in a minute."""

from flask import Flask, abort, current_app, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

_WRONG_KEYS = RateLimitItemPerMinute(10, namespace="wrong keys")
_UNKNOWN_CODES = RateLimitItemPerMinute(30, namespace="unknown codes")
_SAME_CODE = RateLimitItemPerMinute(1, namespace="same code")
_PHONE_TAPS = RateLimitItemPerMinute(240, namespace="phone taps")


def init_app(app: Flask) -> None:
    app.extensions["throttle"] = FixedWindowRateLimiter(MemoryStorage())


def too_many_wrong_keys() -> bool:
    return not _limiter().test(_WRONG_KEYS, _address())


def count_wrong_key() -> None:
    _limiter().hit(_WRONG_KEYS, _address())


def too_many_unknown_codes() -> bool:
    return not _limiter().test(_UNKNOWN_CODES, _address())


def count_unknown_code(code: str) -> None:
    """Count a request for a code that does not exist. The same code counts only once a minute."""
    if _limiter().hit(_SAME_CODE, _address(), code):
        _limiter().hit(_UNKNOWN_CODES, _address())


def count_tap(phone: str) -> None:
    """Count a phone's tap, and answer 429 if the phone is over its limit for the minute."""
    if not _limiter().hit(_PHONE_TAPS, phone):
        abort(429, "That is a lot of taps. Wait a minute, or tell the banker your bet.")


def _limiter() -> FixedWindowRateLimiter:
    limiter: FixedWindowRateLimiter = current_app.extensions["throttle"]
    return limiter


def _address() -> str:
    return request.remote_addr or ""
