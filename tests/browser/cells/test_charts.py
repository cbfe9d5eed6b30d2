import pytest
from playwright.sync_api import expect

from tests.browser.cells.cell_page import cells, cells_at, lesson, lesson_urls, url

__all__ = ["cells", "lesson_urls", "url"]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def table_rows(cell):
    """Opens the chart's text alternative and returns the rows of its tables."""
    cell.root.get_by_text("Chart as text").click()
    rows = cell.root.locator(".chart tbody tr")
    rows.first.wait_for()
    return [row.split("\t") for row in rows.all_inner_texts()]


def ticks(cell, axis):
    return cell.chart.locator(f"[aria-label='{axis}-axis tick label'] text").all_text_contents()


@lesson(
    "'no chart'",
    """
    plot([1, 2, 3], [2, 5, 6], kind="scatter", label="<b>boils</b>", xlabel="litres")
    plot([1, 3], [2.3, 6.3], label="fit", ylabel="minutes", title="<i>Kettle</i>")
    """,
    "plot([3, 1, 2])",
)
def test_calls_share_one_labelled_chart_however_often_it_is_run(page, cells, assert_accessible):
    plain, first, second = cells
    plain.run()
    loaded = "performance.getEntriesByType('resource').some(({ name }) => name.includes('/draw-'))"
    assert not page.evaluate(loaded)
    second.run()
    second.run()
    assert page.evaluate(loaded)
    assert (first.chart.count(), second.chart.count()) == (1, 1)
    expect(first.output.get_by_role("listitem")).to_have_text(["<b>boils</b>", "fit"])
    expect(first.output.locator(".chart-title")).to_have_text("<i>Kettle</i>")
    assert first.chart.locator(".chart-axis-title").all_text_contents() == ["litres", "minutes"]
    assert "minutes against litres" in first.chart.get_attribute("aria-label")

    first.chart.scroll_into_view_if_needed()
    page.mouse.move(*centre(first.chart.locator(".chart-dots > *").nth(1)))
    expect(first.chart.locator(".chart-tip")).to_contain_text("minutes: 5")
    assert table_rows(first)[:3] == [["1", "2"], ["2", "5"], ["3", "6"]]
    assert_accessible(page)


@lesson(
    "plot([1, 1, 2, 4, float('nan')], kind='hist')",
    "plot([0, 0.4, 0.5, 1], kind='hist', bins=2)",
    "plot(['b', 'a'], [2, -1], kind='bar')\nplot(['a', 'c'], [3, 1], kind='bar')",
    "plot(['no', 'yes'], ['cat', 'dog'], kind='heatmap', z=[[9, 1], [-2, 7]])",
    "plot([0, 1, 5, 10, 100], [1, 2, 3, 4, 5], xscale='log')",
    "plot([0, 4, 0], [0, 0, 4], kind='scatter', equal=True)\nplot([0], [9], kind='scatter')",
    """
    xs = range(20)
    plot(xs, xs, kind="regions", z=[["low" if y < 5 else "high" for x in xs] for y in xs])
    plot([9, 9], [2, 12], kind="scatter", groups=["low", "high"])
    """,
)
def test_each_kind_draws_what_it_was_given(cells):
    whole, halves, bars, heatmap, log, equal, regions = cells
    regions.run()
    assert [count for _, count in table_rows(whole)] == ["2", "1", "0", "1"]
    assert table_rows(halves) == [["0 to 0.5", "2"], ["0.5 to 1", "2"]]

    assert ticks(bars, "x") == ["b", "a", "c"]
    boxes = [bar.bounding_box() for bar in bars.chart.locator(".chart-bar rect").all()]
    assert boxes[2]["height"] == pytest.approx(3 * boxes[1]["height"], abs=1)
    assert boxes[2]["x"] == pytest.approx(boxes[1]["x"] + boxes[1]["width"], abs=1)

    values = heatmap.chart.locator(".chart-values text").all()
    reading_order = sorted(values, key=lambda value: [round(n / 9) for n in centre(value)[::-1]])
    assert [value.text_content() for value in reading_order] == ["9", "1", "−2", "7"]

    assert ticks(log, "x") == ["1", "2", "5", "10", "20", "50", "100"]

    origin, right, up, _ = map(centre, equal.chart.locator(".chart-dots > *").all())
    assert right[0] - origin[0] == pytest.approx(origin[1] - up[1], abs=1)

    fills = regions.chart.evaluate("""(chart) =>
        [...chart.querySelectorAll(".chart-dots")].map((dots) => {
            dots.scrollIntoView({ block: "center", behavior: "instant" });
            const { x, y } = dots.getBoundingClientRect();
            const region = document.elementsFromPoint(x, y).find((e) => e.closest(".chart-region"));
            const colour = (e) => e.closest("[fill]").getAttribute("fill").match(/--series-\\d/)[0];
            return [colour(dots), colour(region)];
        })""")
    (high, under_high), (low, under_low) = fills
    assert high == under_high != low == under_low


@lesson(
    """
    plot([1, 5, 50], [1, 5, 1], kind="scatter", xlim=(0, 10), ylim=(0, 10))
    plot([2, 3], [10, 1e12], kind="bar")
    plot([0, 20], [2, 30])
    """,
    'plot([0, 2, 50], [0, 5, 5], kind="scatter", xlim=(0, 1), ylim=(0, 10), equal=True)',
)
def test_limits_fix_the_axes_and_cut_off_what_lies_beyond(cells):
    cell, widened = cells
    cell.run()
    for axis in "xy":
        assert (ticks(cell, axis)[0], ticks(cell, axis)[-1]) == ("0", "10")
    assert cell.chart.locator(".chart-dots > *").count() == 2
    full, cut = (bar.bounding_box() for bar in cell.chart.locator(".chart-bar rect").all())
    assert (cut["y"], cut["height"]) == pytest.approx((full["y"], full["height"]))
    assert cell.chart.locator("[clip-path] :is(.chart-line, .chart-bar)").count() == 2
    assert ["50", "1"] in table_rows(cell)
    widened.run()
    assert "2" in ticks(widened, "x")
    assert widened.chart.locator(".chart-dots > *").count() == 2


@lesson(
    """
    plot([2.5], [4.5], kind="scatter")
    plot([1e200, 1e100, 5, 4, -1e50], xlim=(0, 4), ylim=(0, 10))
    """,
    """
    plot([3], [9], kind="scatter")
    plot([-1e9, 1e9], [-3e9, 3e9], xlim=(0, 4), ylim=(0, 10))
    """,
    """
    plot([10], [10], kind="scatter")
    plot([1, 1e4], [0, 40], xscale="log", ylim=(0, 12))
    """,
)
def test_a_line_that_goes_far_beyond_the_limits_is_drawn_in_the_right_place(cells):
    cells[-1].run()
    for cell in cells:
        assert cell.chart.evaluate("""(chart) => {
            const line = chart.querySelector(".chart-line path");
            const dot = chart.querySelector(".chart-dots > *").getBoundingClientRect();
            const centre = new DOMPoint(dot.x + dot.width / 2, dot.y + dot.height / 2);
            return line.isPointInStroke(centre.matrixTransform(line.getScreenCTM().inverse()));
        }""")


@lesson(
    "plot([], [])\nplot([], kind='hist')\nplot([], [], kind='bar')",
    "plot([5], [5])",
    "plot([1, None, float('inf'), 4, 5])",
    "plot([7, 7, 7], kind='hist')",
    "plot([1e-300, 2e-300], [-1e300, 1e300])",
    "plot([[0]], kind='heatmap')",
    "plot([], kind='heatmap')",
    "plot([0], [0], kind='regions', z=[['a']], equal=True)",
    "plot([f'a long name, number {n}' for n in range(300)], range(300), kind='bar')",
    "for n in range(40): plot([0, n], label=f'series {n}', title='word ' * 30)",
)
def test_unusual_data_still_gives_a_chart_that_fits_a_phone(new_page, url):
    page = new_page(viewport={"width": 1000, "height": 700})
    cells = cells_at(page, url)
    cells[-1].run()
    page.set_viewport_size({"width": 360, "height": 700})
    page.wait_for_function("""() => [...document.querySelectorAll(".chart-plot")]
        .every((svg) => svg.viewBox.baseVal.width < 330)""")
    for cell in cells:
        assert cell.chart.count() == 1, cell.output.inner_text()
        assert "NaN" not in cell.chart.inner_html()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@lesson(
    "xs = [n * 0.618 % 1 for n in range(100_000)]\nplot(xs, range(100_000), kind='scatter')",
    "plot(xs)",
)
def test_100_000_points_are_painted_as_one_image_in_light_and_dark(page, cells):
    cells[-1].run()
    for cell in cells:
        assert cell.chart.locator("*").count() < 100
        assert "100,000 points" in cell.chart.get_attribute("aria-label")
    image = cells[0].chart.locator("image")
    light = image.get_attribute("href")
    assert len(light) > 2000
    page.emulate_media(color_scheme="dark")
    expect(image).not_to_have_attribute("href", light)
    image.hover()
    expect(cells[0].chart.locator(".chart-tip")).to_contain_text("y: ")


@lesson("plot([0] * 50_000 + [7] + [0] * 50_000, kind='scatter')")
def test_an_outlier_in_a_dense_scatter_keeps_its_tooltip(cells):
    cells[0].run()
    image = cells[0].chart.locator("image")
    image.hover(position={"x": image.bounding_box()["width"] / 2, "y": 25})
    expect(cells[0].chart.locator(".chart-tip")).to_contain_text("y: 7")
