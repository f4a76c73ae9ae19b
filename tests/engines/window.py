"""A window of Firefox or WebKit, driven by Selenium: Playwright needs builds of its own."""

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 60  # seconds
# Selenium's own selectors stop at a shadow root.
FIND = """
const within = (root) => [
  ...root.querySelectorAll(arguments[0]),
  ...[...root.querySelectorAll("*")].flatMap((one) => one.shadowRoot ? within(one.shadowRoot) : []),
];
const name = (one) => one.getAttribute("aria-label") ?? one.textContent.trim();
const found = within(document).find(
  (one) => one.getClientRects().length && (!arguments[1] || name(one) === arguments[1]));
"""
STAGE, CANVAS = "[data-testid=svm-stage]", "[data-testid=svm-canvas]"


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get(address)
        self.read(STAGE, "true")
        self.driver.execute_script(
            """window.faults = [];
            addEventListener("error", (event) => faults.push(event.message));
            addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
        )
        return self.shows(settled="true")

    def faults(self):
        return self.driver.execute_script("return window.faults ?? []")

    def until(self, condition, failure):
        return WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: condition(), failure)

    def read(self, selector, expression, name=None):
        """An expression of the element `found`, once there is one."""
        script = f"{FIND} return found ? [{expression}] : null;"
        run = self.driver.execute_script
        return self.until(lambda: run(script, selector, name), f"No {selector} {name}")[0]

    def state(self):
        return self.read(STAGE, "{ ...found.dataset }")

    def shows(self, **attributes):
        wanted = {name: str(value) for name, value in attributes.items()}.items()
        self.until(lambda: wanted <= self.state().items(), f"The stage never showed {attributes}")
        return self

    def spot(self, selector, across=0.5, down=0.5, name=None):
        """The place in the window at these shares of an element's width and height."""
        box = self.read(selector, "found.getBoundingClientRect().toJSON()", name)
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def drag(self, start, *onwards):
        actions = ActionChains(self.driver, duration=30)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for place in onwards:
            mouse.move_to_location(*place)
        mouse.pointer_up()
        actions.perform()

    def click(self, across, down):
        self.drag(self.spot(CANVAS, across, down))

    def press(self, name):
        self.drag(self.spot("button", name=name))

    def colours(self):
        """How many the plot has. A blank one has one."""
        pixels = "found.getContext('2d').getImageData(0, 0, found.width, found.height).data.buffer"
        return self.read(CANVAS, f"new Set(new Uint32Array({pixels})).size")
