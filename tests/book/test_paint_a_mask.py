"""Chapter 16's widget, with a mouse, a keyboard and a finger."""

from playwright.sync_api import expect

PAGE = "notebooks/16-sets"
START = ["6/9 ≈ 0.67", "6/16 ≈ 0.38", "12/25 = 0.48", "6/19 ≈ 0.32"]


def centre(widget, row, column):
    box = widget.locator(".pixels button").nth(8 * row + column).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def in_view(page):
    widget = page.locator(".paint-a-mask")
    widget.evaluate("one => one.scrollIntoView({block: 'center', behavior: 'instant'})")
    return widget


def expect_counts(widget, tp, fp, fn):
    expect(widget.locator(".chip")).to_have_text([f"TP {tp}", f"FP {fp}", f"FN {fn}"])
    names = widget.locator(".pixels button").all_text_contents()
    assert [names.count(name) for name in ["TP", "FP", "FN"]] == [tp, fp, fn]


def test_a_mouse_and_a_keyboard_paint_and_erase(visit):
    page = visit(PAGE)
    widget = in_view(page)
    expect(widget.locator(".arithmetic")).to_have_text(START)

    page.mouse.move(**centre(widget, 2, 0))
    page.mouse.down()
    page.mouse.move(**centre(widget, 2, 5))
    page.mouse.move(**centre(widget, 2, 0))  # ending on the first pixel is not a click on it
    page.mouse.up()
    expect_counts(widget, 10, 5, 6)
    page.mouse.click(**centre(widget, 2, 0))
    expect_counts(widget, 10, 4, 6)

    for key in ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("Row 4, column 3: true positive")
    expect_counts(widget, 11, 4, 5)
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Clear the prediction")

    page.keyboard.press("Enter")
    nothing = ["0/0 (undefined)"] + ["0/16 = 0.00"] * 3
    expect(widget.locator(".arithmetic")).to_have_text(nothing)
    widget.get_by_role("button", name="No tumour").click()
    expect(widget.locator(".arithmetic")).to_have_text(["0/0 (undefined)"] * 4)
    widget.get_by_role("button", name="Start again").click()
    expect(widget.locator(".arithmetic")).to_have_text(START)


def test_a_finger_paints_sideways_and_scrolls_upwards(visit, barriers):
    page = visit(PAGE, width=360, has_touch=True, is_mobile=True, color_scheme="dark")
    widget, browser = in_view(page), page.context.new_cdp_session(page)

    def swipe(start, end):
        start, end = centre(widget, *start), centre(widget, *end)
        for step in range(13):
            point = {axis: start[axis] + (end[axis] - start[axis]) * step / 12 for axis in "xy"}
            kind = "touchMove" if step else "touchStart"
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.touchscreen.tap(**centre(widget, 0, 0))
    expect_counts(widget, 6, 4, 10)
    swipe((2, 2), (2, 5))
    expect_counts(widget, 10, 4, 6)

    top = page.evaluate("scrollY")
    swipe((7, 1), (1, 2))
    page.wait_for_function("top => scrollY > top + 100", arg=top)
    expect_counts(widget, 10, 4, 6)
    assert barriers(page) == []
