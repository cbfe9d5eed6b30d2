"""Tests of a chart's tick labels and legend."""

from itertools import pairwise

from tests.browser.cells.cell_page import cells, cells_at, lesson, lesson_urls, url
from tests.browser.cells.test_charts import ticks

__all__ = ["cells", "lesson_urls", "url"]


@lesson(
    "plot([1, 2, 3], [0, 0.5, 2])",
    "plot([1060, 1066], [0, 30_000])",
    "plot([60, 95], [0, 3e30], xscale='log')",
    "plot([1e8, 9e8], [1, 2])",
    "plot(['red apples', 'small ripe plums', 'figs', 'green pears'], [1, 2, 3, 4], kind='bar')",
    "plot([[1] * 60] * 60, kind='heatmap')",
)
def test_tick_labels_are_readable_on_a_phone(new_page, url):
    cells = cells_at(new_page(viewport={"width": 360, "height": 700}), url)
    whole, years, short_log, wide, names, _ = cells
    cells[-1].run()
    assert ticks(whole, "x") == ["1", "2", "3"]
    assert ticks(whole, "y") == ["0.0", "0.5", "1.0", "1.5", "2.0"]
    assert ticks(years, "x") == ["1060", "1062", "1064", "1066"]
    assert ticks(years, "y") == ["0", "10,000", "20,000", "30,000"]
    assert ticks(short_log, "x") == ["60", "70", "80", "90"]
    assert ticks(short_log, "y") == ["0", "1e30", "2e30", "3e30"]
    assert len(ticks(names, "x")) == 4
    for cell in cells:
        labels = cell.chart.locator("[aria-label='x-axis tick label'] text").all()
        assert len(labels) >= 2
        slanted = "rotate" in labels[0].get_attribute("transform")
        assert slanted == (cell is wide)
        boxes = [label.bounding_box() for label in labels]
        assert slanted or all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes))


@lesson(
    """
    plot([1, 2], [1, 2], kind="bar", label="bars")
    plot([1, 2], [2, 3], kind="scatter", label="dots")
    plot([1, 2], [3, 4], label="dashes", style="dashed")
    plot([1], [2], kind="scatter", label="cross", style="cross")
    """,
    "plot([[-2, 0], [1, 9]], kind='heatmap')",
)
def test_the_legend_matches_the_marks(page, cells, assert_accessible):
    series, heatmap = cells
    heatmap.run()
    style = """(item) => {
        const { fill, stroke, strokeDasharray } = getComputedStyle(item);
        return [item.tagName, fill, stroke, strokeDasharray];
    }"""
    for name, mark in {"bars": "bar", "dots": "dots", "dashes": "line", "cross": "cross"}.items():
        entry = series.output.get_by_role("listitem").filter(has_text=name)
        swatch, drawn = (part.locator(f".chart-{mark} > *").first for part in (entry, series.chart))
        assert swatch.evaluate(style) == drawn.evaluate(style)
    assert heatmap.output.locator(".chart-ramp .tick").all_text_contents() == ["−2", "9"]
    assert_accessible(page)


@lesson(
    """
    plot([f"a long category name, number {n}" for n in range(12)], range(12), kind="bar")
    plot([], [], xlabel="the time " * 8, ylabel="the distance " * 5)
    """,
    "plot([0, 1], [0, 1], xlim=(0, 1e8))",
    "plot([1, 1e8], [1, 5e8], xscale='log')",
    "plot([1e7, 9e8], [1, 5e8], xscale='log')",
)
def test_long_labels_stay_inside_the_chart(new_page, url):
    page = new_page(viewport={"width": 1000, "height": 700})
    cells = cells_at(page, url)
    cells[-1].run()
    for width in (1000, 360):
        page.set_viewport_size({"width": width, "height": 700})
        page.wait_for_function("""() => [...document.querySelectorAll(".chart-plot")]
            .every((svg) => svg.viewBox.baseVal.width <= svg.parentElement.clientWidth)""")
        for cell in cells:
            outside = cell.chart.evaluate("""(chart) => {
                const outer = chart.closest("figure").getBoundingClientRect();
                return [...chart.querySelectorAll("text")].filter((text) => {
                    const box = text.getBoundingClientRect();
                    return box.left < outer.left || box.right > outer.right || box.top < outer.top;
                }).map((text) => text.textContent);
            }""")
            assert outside == []
        for cell in cells[1:]:
            labels = cell.chart.locator("[aria-label='x-axis tick label'] text").all()
            boxes = [label.bounding_box() for label in labels]
            assert len(boxes) >= 2
            assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes))
