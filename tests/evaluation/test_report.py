from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from keywright import Document
from keywright.evaluation import EvaluationOptions, charts, hold_out
from keywright.evaluation.report import as_html


def test_the_report_stands_alone_with_the_papers_figures(evaluation):
    page = html.fromstring(as_html(evaluation, 5, "<b>档案</b>.csv"))
    assert page.findtext(".//h1") == "<b>档案</b>.csv"
    assert not page.xpath("//script | //link | //*[@src or @href]")
    titles = [title for title in page.xpath("//svg/@aria-label") if title.startswith("Figure")]
    assert [title.split(".")[0] for title in titles] == [f"Figure {n}" for n in range(2, 8)]
    assert f"{evaluation['similarity'].at(5).f1:.3f}" in page.text_content()


@pytest.mark.parametrize("method", ["auto", "hybrid"])
def test_one_method_with_nothing_right_still_makes_a_report(model, method):
    nothing = hold_out(model, [Document("the", keywords=["x"])], EvaluationOptions([method]))
    assert ("Figure 7" in as_html(nothing, 1, "")) == (method == "hybrid")


@given(st.lists(st.tuples(*[st.floats(1e-3, 1e7)] * 2), min_size=1, max_size=5), st.booleans())
def test_every_point_lies_inside_its_chart(points, log):
    axis = charts.Axis("a & b", log=log)
    chart = charts.lines("<title>", [charts.Series("<name>", points, 0)], axis, axis)
    dots = ElementTree.fromstring(charts.svg([chart])).findall(".//{*}circle")
    assert len(dots) == len(points)
    assert all(0 < float(dot.get("cx")) < charts.WIDTH for dot in dots)
    assert all(0 < float(dot.get("cy")) < charts.HEIGHT for dot in dots)
