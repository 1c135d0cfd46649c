"""A Selenium browser, used as a person uses one: by the words on the page, and with patience."""

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 30
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)
# The page ignores a tap on an "unready" control, which has only just appeared under the last one.
IS_SETTLED = """return document.readyState === "complete" && !document.querySelector(
    "#outbox li, .htmx-request, .unready, body[data-socket]:not([data-connected])")"""


def button(name):
    """A button, link or choice. One with a description is known by its title."""
    places = ("@aria-label", "normalize-space()", "*", '*/*[@class="name"]')
    named = " or ".join(f'{words}="{name}"' for words in places)
    return f"(//a | //button | //label)[{named}]"


def field(name):
    label = f'//label[normalize-space()="{name}"]'
    within = f'parent::label[normalize-space()="{name}"]'
    return (
        f'(//input | //select | //textarea)[@aria-label="{name}" or @id={label}/@for or {within}]'
    )


class Page:
    def __init__(self, driver):
        self.driver = driver

    def tap(self, name):
        self._click(button(name))

    def type(self, name, *keys):
        """Tap a field and press keys. Where the caret lands is left to the browser."""
        self._click(field(name))
        ActionChains(self.driver).send_keys(*keys).perform()

    def enter(self, name, text):
        self.type(name, text, Keys.ENTER)

    def choose(self, name, option):
        self._wait(lambda: Select(self._find(field(name))), name).select_by_visible_text(option)

    def value(self, name):
        return self._wait(lambda: self._find(field(name)), name).get_property("value")

    def expect_value(self, name, value):
        def holds():
            return self._find(field(name)).get_property("value") == value

        self._wait(holds, f"{value} in {name}")

    def expect(self, selector, text):
        self._wait(lambda: text in self.text(selector), f"{text} in {selector}")

    def text(self, selector):
        text = self.driver.find_element(By.CSS_SELECTOR, selector).get_property("textContent")
        return " ".join(text.split())

    def _click(self, path):
        def click():
            control = self._find(path)
            # WebDriver would scroll it only as far as the edge, where the dock covers it.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
            return True

        self._wait(click, path)

    def _find(self, path):
        for control in self.driver.find_elements(By.XPATH, path):
            if control.is_displayed():
                return control
        raise exceptions.NoSuchElementException(path)

    def _wait(self, condition, wanted):
        """Only a page that is listening, and has had all its answers, is looked at."""
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, NOT_YET)
        try:
            return wait.until(lambda driver: driver.execute_script(IS_SETTLED) and condition())
        except exceptions.TimeoutException:
            shown = self.text("body")
            raise AssertionError(f"Waited in vain for {wanted}. The page has: {shown}") from None
