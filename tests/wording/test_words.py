from companion.wording.words import ordinal


def test_places_past_twenty_are_written_as_they_are_said():
    places = [ordinal(place) for place in (1, 4, 11, 12, 21, 22, 23, 113)]
    assert places == ["1st", "4th", "11th", "12th", "21st", "22nd", "23rd", "113th"]
