from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moor.data import values
from moor.data.records import located
from moor.data.report import Report
from moor.errors import MoorError


def column(name, *cells):
    return located(pd.DataFrame({name: cells}, dtype="str"), "shop.csv", 2)


def prices(*cells, decimal=None):
    return values.prices(column("price", *cells), decimal, Report()).tolist()


def days(*cells, order=None):
    return values.days(column("time", *cells), order).dt.date.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "1234.5",
        "1234,5",
        "1,234.50",
        "1.234,50 €",
        "1 234,5",
        "CHF 1'234.50",
        "$1,234.5",
        "1 234,50 руб.",
        "1234,5 sek",
        "１２３４．５",
        "1.2345E+03",
    ],
)
def test_a_price_is_read_however_it_is_spelled(text):
    assert prices(text) == [1234.5]


def test_a_dash_stands_for_no_cents():
    assert prices("199,-", "199:-") == [199, 199]


def test_an_open_price_follows_its_column_or_the_setting():
    assert prices("1,234", "9.99") == [1234, 9.99]
    assert prices("1,234", "9,99") == [1.234, 9.99]
    assert prices("1.234", decimal="comma") == [1234]
    assert prices("0.125", "1,000,000") == [0.125, 1e6]


@pytest.mark.parametrize("others", [["5"], ["9.99", "9,99"]])
def test_an_ambiguous_price_is_refused(others):
    with pytest.raises(MoorError, match="shop.csv, row 2, column price: '1,234' .*data.decimal"):
        prices("1,234", *others)


def test_what_is_not_a_price_is_reported_and_never_guessed():
    cells = ["n/a", "-5", "inf", "10-20", "1.2k", "from 5", "1.2.3", "20%", "(5)"]
    report = Report()
    assert values.prices(column("price", *cells, ""), None, report).isna().all()
    assert report.frame()["value"].tolist() == cells


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-25",
        "2024/3/25",
        "20240325",
        "2024年3月25日",
        "25/03/2024",
        "3/25/24",
        "25.03.2024",
        "25 Mar 2024",
        "25-Mar-24",
        "March 25, 2024",
        "2024-03-25T23:30:00-08:00",
        "3/25/2024 1:05 PM",
        "45376",
        "45376.75",
        "1711368000",
        "1711368000000",
    ],
)
def test_a_date_is_read_however_it_is_spelled(text):
    assert days(text) == [date(2024, 3, 25)]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.dates(date(2000, 1, 1), date(2099, 1, 1)), min_size=1, max_size=4),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y"]),
)
def test_dates_are_right_or_refused(dates, form):
    cells = [day.strftime(form) for day in dates]
    if all(day.day <= 12 for day in dates) and any(day.day != day.month for day in dates):
        with pytest.raises(MoorError, match="shop.csv, row .*, column time: .*data.dates"):
            days(*cells)
    else:
        assert days(*cells) == dates
    assert days(*cells, order="day_first" if form[1] == "d" else "month_first") == dates


@pytest.mark.parametrize("text", ["yesterday", "2024-02-30", "12", "March 2024", "0000-00-00"])
def test_what_is_not_a_date_is_refused(text):
    with pytest.raises(MoorError, match="row 3, column time: .* is not a date"):
        days("2024-01-01", text)


def test_ids_lose_a_decimal_point_only_if_all_have_it():
    assert values.ids(column("id", "17.0", "", "8.0"), "id").tolist() == ["17", "", "8"]
    assert values.ids(column("id", "17.0", "17.1"), "id").tolist() == ["17.0", "17.1"]
