"""Chapter 11's slider for the cost of a miss."""

import pytest
from playwright.sync_api import expect

PAGE = "notebooks/11-costs"


def expect_state(widget, flagged, best, usual):
    expect(widget.locator(".flagged [data-outcome]")).to_have_count(flagged)
    expect(widget.locator(".sum b")).to_have_text([best, usual])


def test_the_cost_of_a_miss_moves_the_threshold_the_flags_and_the_totals(visit):
    widget = visit(PAGE).locator(".cost-slider")
    slider = widget.get_by_role("slider", name="Cost of a miss")
    expect_state(widget, 30, "12 FP × 1 + 1 FN × 4 = 16", "5 FP × 1 + 4 FN × 4 = 21")
    slider.press("End")
    expect_state(widget, 40, "21 FP × 1 + 0 FN × 19 = 21", "5 FP × 1 + 4 FN × 19 = 81")
    expect(widget.locator(".axis")).to_have_text("threshold 0.05")
    slider.press("Home")
    expect_state(widget, 0, "0 FP × 1 + 19 FN × 0.1 = 1.9", "5 FP × 1 + 4 FN × 0.1 = 5.4")
    assert "flags 0 of the 40" in slider.get_attribute("aria-valuetext")


def test_the_slider_fits_a_small_phone_and_keeps_its_height(visit, barriers, edition):
    page = visit(edition + PAGE, width=360, color_scheme="dark")
    widget = page.locator(".cost-slider")
    height = widget.bounding_box()["height"]
    widget.get_by_role("slider").press("Home")  # the longest sums
    assert widget.bounding_box()["height"] == pytest.approx(height)
    assert widget.locator(".sum").evaluate_all("s => s.every(p => p.scrollWidth <= p.clientWidth)")
    assert barriers(page) == []


def test_the_figure_is_printed_in_place_of_the_slider(visit):
    page = visit(PAGE)
    page.emulate_media(media="print")
    expect(page.locator(".cost-slider")).to_be_hidden()
    expect(page.locator(".tag_cost-slider img:visible")).to_have_count(1)
