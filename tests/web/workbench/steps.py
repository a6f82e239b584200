"""What a user does, and sees, in several tests."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.service_process import RUNNING


def open_concept(page, address, label, view="concept"):
    found = RUNNING[address].api.get("/thesauri/example/concept", params={"concept": label})
    uri, key = quote(found.json()["uri"], safe=""), "uri" if view == "concept" else "concept"
    page.goto(f"{address}/#/{view}?thesaurus=example&{key}={uri}")
    expect(page.get_by_role("heading", name=label, exact=True)).to_be_visible()


def open_view(page, title):
    page.get_by_role("navigation", name="Views").get_by_role("link", name=title, exact=True).click()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def part(page, title):
    return page.get_by_role("region", name=title, exact=True)


def figure(page, name):
    return page.locator(".headline > div:visible", has_text=name).locator(".value")


def crumbs(page):
    return page.locator(".breadcrumbs a")


def click_tile(page, label):
    """Search the treemap with the pointer until the tooltip names the concept, and click there."""
    search = """(canvas, label) => {
        const box = canvas.getBoundingClientRect();
        for (let y = 4; y < box.height; y += 12) for (let x = 4; x < box.width; x += 12) {
            const at = { clientX: box.x + x, clientY: box.y + y };
            canvas.dispatchEvent(new PointerEvent("pointermove", at));
            if (document.querySelector(".tooltip b")?.textContent === label) return { x, y };
        }
    }"""
    position = page.locator("canvas").evaluate(search, label)
    assert position, f"no tile is {label}"
    page.locator("canvas").click(position=position)
