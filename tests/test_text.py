import codecs

import pytest

from app.text import NotText, decode_file

TEXT = "Name\r\nIñaki Muñoz\r\nSiobhán O’Brien\r\n"


@pytest.mark.parametrize(
    "data",
    [
        *map(TEXT.encode, ["utf-8", "utf-8-sig", "cp1252"]),
        *map(TEXT.encode, ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
    ids=range(8),
)
def test_a_file_reads_the_same_in_each_common_encoding_and_is_written_back_unchanged(data):
    file = decode_file(data)
    assert file.text == TEXT
    assert file.encode(file.text) == data


def test_shift_jis_is_read_and_marked_as_a_guess():
    text = "名前,メール\n山田 太郎,taro@example.org\n佐藤 花子,hanako@example.org\n"
    file = decode_file(text.encode("shift_jis"))
    assert (file.text, file.is_guessed) == (text, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_empty_text_and_nothing_is_logged(encoding, caplog):
    assert decode_file("".encode(encoding)).text == ""
    assert not caplog.records


def test_a_binary_file_is_refused():
    with pytest.raises(NotText, match="save it as UTF-8"):
        decode_file(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
