import ast
import re
import string
from pathlib import Path

import pytest

import mlviz
from mlviz.text.words import LANGUAGES, Words, catalogue
from tests.discovery import ALGORITHMS

PACKAGE = Path(mlviz.__file__).parent


def blanks(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_every_entry_has_both_languages_with_the_same_blanks():
    for key, texts in catalogue().items():
        assert isinstance(texts, list) and len(texts) == len(LANGUAGES) and all(texts), key
        if not key.endswith(".formula"):
            assert blanks(texts[0]) == blanks(texts[1]), key


def test_english_agrees_with_the_count():
    one, many = (Words("en")("data.dropped", count=n, target="1 a|b") for n in (1, 1200))
    assert one == "1 row has no value for “1 a|b” and is left out of the fit."
    assert many == "1,200 rows have no value for “1 a|b” and are left out of the fit."


def test_sentences_are_translated():
    for key, (english, chinese) in catalogue().items():
        if len(english.split()) > 3 and not key.endswith(".formula"):
            assert re.search("[一-鿿]", chinese), key


def test_every_key_named_in_the_source_exists_and_gets_its_blanks():
    checked = 0
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            function = getattr(node, "func", None)
            name = getattr(function, "id", None) or getattr(function, "attr", None)
            if name in ("say", "Message", "InputError") and isinstance(node.args[0], ast.Constant):
                key, given = node.args[0].value, {keyword.arg for keyword in node.keywords}
                assert key in catalogue(), (path.name, key)
                assert None in given or blanks(catalogue()[key][0]) == given, (path.name, key)
                checked += 1
    assert checked > 100


def test_every_word_that_the_browser_uses_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.js"))
    used = {
        f"ui.{word}" for word in re.findall(r"(?<!lesson\?\.)(?<!limits\.)\bwords\.(\w+)", source)
    }
    assert used and used <= catalogue().keys()


def test_chinese_gives_the_english_for_a_term_once():
    texts = ("信息增益率不是信息增益，也不是“熵”。", "信息增益与主成分分析（PCA）。主成分分析。")
    assert Words("zh").glossed(*texts) == [
        "信息增益率（gain ratio）不是信息增益（information gain），也不是“熵”。",
        texts[1],
    ]
    assert Words("en").glossed(*texts) == list(texts)


@pytest.mark.parametrize(("page", "algo"), ALGORITHMS)
def test_how_it_works_is_under_200_words(page, algo):
    say = Words("en")
    assert say(f"{page}.{algo}.formula")
    assert 30 < len(f"{say(f'{page}.{algo}.idea')} {say(f'{page}.{algo}.fails')}".split()) < 200
