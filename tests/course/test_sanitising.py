import pytest

from tests.support.courses import lesson_in, prose_html, read


@pytest.mark.parametrize(
    "html",
    [
        "<script>alert(1)</script>",
        "<img src=a.png onerror=alert(1)>",
        '<a href="javascript:alert(1)">a</a>',
        '<iframe src="//alert"></iframe><style>alert{}</style>',
        '<p style="alert" id="alert" class="alert" data-lesson="alert">a</p><h2 id="alert">b</h2>',
        '<form action="/alert"><button formaction="/alert">a</button></form>',
        "::: quiz\n<b onclick=alert(1)>a</b>\n\n- [x] <b onclick=alert(1)>b</b>\n"
        "  > <b onclick=alert(1)>c</b>\n- [ ] d\n:::",
        "::: checklist\n- <b onclick=alert(1)>a</b>\n:::",
    ],
)
def test_html_is_sanitised_wherever_it_is_written(tmp_path, html):
    assert "alert" not in repr(lesson_in(read(tmp_path, html)).parts)


def test_harmless_html_is_kept(tmp_path):
    html = "<p>H<sub>2</sub>O and <kbd>Tab</kbd></p>"
    assert prose_html(read(tmp_path, html)) == html
