import pytest
from playwright.sync_api import expect

CHAPTERS = [
    "00-tour",
    "05-concentration-under-dependence",
    "06-trees-and-lattices",
    "12-stable-inference",
]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_keyboard_steps_through_every_frame_on_a_phone(site, visit, tab, faults, chapter):
    visit(site, f"book/{chapter}.html", 360)
    slider = tab.locator("figure .slider")
    control, frames = slider.get_by_role("slider"), slider.locator("[data-value]").all()
    assert len(frames) > 1
    control.press("Home")
    for frame in frames:
        value = frame.get_attribute("data-value")
        expect(frame.locator("img")).to_be_visible()
        expect(slider.locator("img:visible")).to_have_count(1)
        expect(slider.locator("b")).to_have_text(value)
        expect(control).to_have_attribute("aria-valuetext", value)
        box = frame.locator("img").bounding_box()
        assert box["x"] + box["width"] <= 360
        control.press("ArrowRight")
    assert not faults
