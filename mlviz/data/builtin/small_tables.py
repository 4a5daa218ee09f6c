"""Small tables written out in full. Exported scripts copy these functions."""

import re
from collections.abc import Sequence

import pandas as pd


def tennis() -> pd.DataFrame:
    """Quinlan's fourteen days, from "Induction of Decision Trees" (1986)."""
    days = """
        sunny hot high weak no
        sunny hot high strong no
        overcast hot high weak yes
        rain mild high weak yes
        rain cool normal weak yes
        rain cool normal strong no
        overcast cool normal strong yes
        sunny mild high weak no
        sunny cool normal weak yes
        rain mild normal weak yes
        sunny mild normal strong yes
        overcast mild high strong yes
        overcast hot normal weak yes
        rain mild high strong no
    """
    rows = [day.split() for day in days.strip().splitlines()]
    return pd.DataFrame(rows, columns=["outlook", "temperature", "humidity", "wind", "play"])


def tennis_by_day() -> pd.DataFrame:
    """With each row's name as one more column."""
    table = tennis()
    table.insert(0, "day", [f"D{number + 1:02}" for number in table.index])
    return table


def anscombe(number: int) -> pd.DataFrame:
    """One of the four sets in Anscombe's "Graphs in Statistical Analysis" (1973)."""
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5] if number < 4 else [8] * 7 + [19] + [8] * 3
    y = [
        [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68],
        [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74],
        [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73],
        [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89],
    ]
    return pd.DataFrame({"x": x, "y": y[number - 1]})


def message_texts() -> list[tuple[str, str]]:
    """Forty invented messages, each with its kind."""
    spam = """
        win a free prize now
        free money free money click now
        click to win money today
        your prize is waiting click now
        win win win a free phone
        free lunch voucher click to claim
        send money now to release your prize
        last chance today to win money
        click click for a free gift
        free exam answers click now
        easy money from home start today
        a prize for you reply now
        win free tickets tomorrow
        double your money now now now
        thanks for entering you win a prize
        free trial ends today
    """
    ordinary = """
        lunch tomorrow after the meeting
        thanks for the exam notes
        the meeting is today not tomorrow
        are you free for lunch today
        exam tomorrow good luck
        thanks thanks thanks you saved me
        can we move the meeting to tomorrow
        I owe you lunch money thanks
        the exam room changed see you tomorrow
        meeting now in the library
        did we win the match today
        lunch now or lunch later
        thanks for running the meeting
        is the exam today or tomorrow
        I am free tomorrow after the exam
        bring money for lunch tomorrow
        no meeting today
        click the second link for the exam timetable
        thanks for lunch
        our poster got a prize at the meeting
        exam results are out now
        see you tomorrow
        the meeting about the exam is after lunch
        home late today thanks for waiting
    """
    kinds = (("spam", spam), ("ordinary", ordinary))
    return [(line.strip(), kind) for kind, text in kinds for line in text.strip().splitlines()]


def word_counts(text: str, words: Sequence[str]) -> list[int]:
    return list(map(re.findall("[a-z]+", text.lower()).count, words))


def messages() -> pd.DataFrame:
    """How often each of twelve words occurs in each message."""
    words = ["free", "win", "prize", "money", "click", "now"]
    words += ["today", "tomorrow", "meeting", "lunch", "exam", "thanks"]
    rows = [[*word_counts(text, words), kind] for text, kind in message_texts()]
    return pd.DataFrame(rows, columns=[*words, "kind"])
