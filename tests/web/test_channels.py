import pytest

from companion.web.live.channels import Channels


def test_taps_that_arrive_together_wake_the_screens_once_and_hold_no_other_game_up():
    channels = Channels()
    with channels.watching("ONE") as (one, _), channels.watching("TWO") as (two, _):
        with channels.changing("ONE"):
            channels.announce("ONE")
            channels.announce("TWO")
            assert (one.generation, two.generation) == (0, 1)
        channels.announce("ONE")
        assert one.generation == 1


def test_a_tap_that_fails_holds_no_news_back():
    channels = Channels()
    with channels.watching("ONE") as (one, _):
        with pytest.raises(OSError, match="full"), channels.changing("ONE"):
            raise OSError("The disk is full")
        channels.announce("ONE")
        assert one.generation == 1
