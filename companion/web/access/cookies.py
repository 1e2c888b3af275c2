"""Reading the cookie that keeps a browser signed in."""

from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature


class Timeless(SecureCookieSessionInterface):
    """Flask drops a cookie that is dated after its clock, and a Raspberry Pi boots in the past."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        signer = self.get_signing_serializer(app)
        cookie = request.cookies.get(self.get_cookie_name(app))
        try:
            return self.session_class(signer.loads(cookie) if signer and cookie else None)
        except BadSignature:
            return self.session_class()
