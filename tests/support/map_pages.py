"""A person's hands on a map. Points are in the map's own pixels."""

from playwright.sync_api import expect

from tests.support.maps import has_magenta

_ON_SCREEN = """async ([x, y]) => {
  await new Promise(requestAnimationFrame);
  const { width, height } = (await import("/static/js/map/state.js")).map.layout;
  const sheet = document.querySelector(".map-sheet").getBoundingClientRect();
  return [sheet.left + (x * sheet.width) / width, sheet.top + (y * sheet.height) / height];
}"""
_STILL = """async () => {
  const sheet = document.querySelector(".map-sheet");
  const where = () => JSON.stringify(sheet.getBoundingClientRect());
  for (let was; was !== where(); await new Promise((wake) => setTimeout(wake, 90))) was = where();
}"""


class AtMap:
    def __init__(self, person):
        self.person, self.page = person, person.page
        self._touch = None

    def api(self, method, path, data=None):
        ids = self.page.evaluate("({ ...document.body.dataset, origin: location.origin })")
        url = f"{ids['origin']}/api/tables/{ids['table']}{path}"
        answer = self.page.request.fetch(
            url, method=method, data=data, headers={"x-seat": ids["seat"]}
        )
        assert answer.ok, answer.text()
        return answer.json() if answer.body() else None

    def move(self, move, **fields):
        return self.api("POST", "/moves", {"move": move, "fields": fields})

    def ids(self):
        return {it["name"]: who for who, it in self.api("GET", "/view")["characters"].items()}

    def ready(self, map_id=""):
        shown = f".map[data-map='{map_id}']" if map_id else ".map"
        self.page.wait_for_selector(f"{shown} .map-sheet[style]", state="attached")
        return self.still()

    def still(self):
        self.page.evaluate(_STILL)
        return self

    def on_screen(self, point):
        return self.page.evaluate(_ON_SCREEN, list(point))

    def token(self, name):
        return self.page.locator(".map-tokens .map-token", has_text=name)

    def sees_at(self, name, column, row):
        expect(self.token(name)).to_have_count(1)
        self.page.wait_for_function(
            "([token, words]) => token.firstChild.ariaDescription?.includes(words)",
            arg=[self.token(name).element_handle(), f"column {column}, row {row}."],
        )

    def click(self, point):
        self.page.mouse.click(*self.on_screen(point))

    def drag(self, start, end, *, let_go=True):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=3)
        if let_go:
            self.page.mouse.up()

    def touch(self, kind, *fingers):
        """`kind` is Start, Move or End, and each finger is a place on the screen."""
        self._touch = self._touch or self.person.context.new_cdp_session(self.page)
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        self._touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def swipe(self, start, end):
        self.touch("Start", start)
        self.touch("Move", end)
        self.touch("End")

    def shows_magenta(self):
        clip = self.page.locator(".map-view").bounding_box()
        return has_magenta(self.page.screenshot(clip=clip), least=200)
