"""Chapter 15's box that the reader drags."""

import pytest
from playwright.sync_api import expect

CHAPTER = "notebooks/15-spans-and-boxes"


def widget_on(page):
    widget = page.locator(".drag-a-box")
    widget.evaluate("one => one.scrollIntoView({block: 'center', behavior: 'instant'})")
    return widget


def centre_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def square_of(widget):
    return widget.locator(".field").bounding_box()["width"] / 30


def expect_verdict(widget, iou, tp, fp, fn):
    expect(widget.locator(".arithmetic")).to_contain_text(f"IoU = {iou}.")
    expect(widget.locator(".chip")).to_have_text([f"TP {tp}", f"FP {fp}", f"FN {fn}"])


def test_the_arrow_keys_turn_one_match_into_two_mistakes(visit):
    widget = widget_on(visit(CHAPTER))
    box = widget.get_by_role("application")
    expect_verdict(widget, "80/120 ≈ 0.67", tp=1, fp=0, fn=0)
    box.press("ArrowRight")
    expect_verdict(widget, "70/130 ≈ 0.54", tp=1, fp=0, fn=0)
    box.press("ArrowDown")
    expect_verdict(widget, "63/137 ≈ 0.46", tp=0, fp=1, fn=1)
    box.press("Shift+ArrowUp")
    expect_verdict(widget, "63/127 ≈ 0.496", tp=0, fp=1, fn=1)  # not 0.50, which would match
    widget.get_by_role("button").click()
    expect_verdict(widget, "80/120 ≈ 0.67", tp=1, fp=0, fn=0)


@pytest.mark.parametrize(
    ("part", "iou"), [(".detection", "50/150 ≈ 0.33"), (".corner", "80/150 ≈ 0.53")]
)
def test_the_mouse_moves_the_box_and_resizes_it_by_its_corner(visit, part, iou):
    page = visit(CHAPTER)
    widget = widget_on(page)
    x, y = centre_of(widget.locator(part))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 3 * square_of(widget), y, steps=3)
    page.mouse.up()
    page.mouse.move(x, y)
    expect(widget.locator(".arithmetic")).to_contain_text(iou)


def test_the_corner_does_not_cover_the_middle_of_the_smallest_box(visit):
    page = visit(CHAPTER, width=360)
    widget = widget_on(page)
    box = widget.get_by_role("application")
    for key in ["Shift+ArrowLeft", "Shift+ArrowUp"] * 8:
        box.press(key)
    x, y = centre_of(box)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 3 * square_of(widget), y, steps=3)
    expect_verdict(widget, "2/102 ≈ 0.02", tp=0, fp=1, fn=1)


def test_a_finger_drags_the_box_and_scrolls_the_page_beside_it(visit, barriers):
    page = visit(CHAPTER, width=360, has_touch=True, is_mobile=True)
    widget, browser = widget_on(page), page.context.new_cdp_session(page)

    def swipe_up(x, y, pixels):
        points = [[{"x": x, "y": y - pixels * step / 10}] for step in range(11)]
        kinds = ["touchStart", *["touchMove"] * 10, "touchEnd"]
        for kind, touching in zip(kinds, [*points, []], strict=True):
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})

    top, square = page.evaluate("scrollY"), square_of(widget)
    x, y = centre_of(widget.locator(".detection"))
    swipe_up(x, y, 4 * square)
    expect_verdict(widget, "48/152 ≈ 0.32", tp=0, fp=1, fn=1)
    assert page.evaluate("scrollY") == top
    swipe_up(x - 12 * square, y, 150)
    page.wait_for_function("top => scrollY > top + 100", arg=top)
    expect_verdict(widget, "48/152 ≈ 0.32", tp=0, fp=1, fn=1)
    assert barriers(page) == []
