import datetime

import pytest

from keywright.formats.dates import iso_date


@pytest.mark.parametrize(
    ("value", "date"),
    [
        ("2024-03-09T23:30:00-08:00", "2024-03-09"),
        (datetime.datetime(2024, 3, 9, 8), "2024-03-09"),
        ("Sat, 09 Mar 2024 10:00:00 GMT", "2024-03-09"),
        ("March 9th, 2024", "2024-03-09"),
        ("2024年3月9日", "2024-03-09"),
        ("20240309120000", "2024-03-09"),
        ("Mar. 2024", "2024-03"),
        ("2024/3", "2024-03"),
        ("20240000", "2024"),
        ("2024-2025", "2024"),
        ("[c2024]", "2024"),
        ("01/02/2024", "2024"),
        ("0000-00-00 00:00:00", ""),
        ("soon", ""),
        (None, ""),
    ],
)
def test_only_what_is_certain_of_a_date_is_kept(value, date):
    assert iso_date(value) == date
