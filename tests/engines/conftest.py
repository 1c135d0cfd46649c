"""WebKit, which is Safari's engine; Firefox; and Chromium with its back/forward cache on.

Playwright drives only its own builds of the first two, and turns that cache off.
"""

import os
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver

from tests.engines.page import Page
from tests.programs import need


@contextmanager
def webkit():
    # It has no headless mode. With a screen each, no window can take another's focus.
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(need("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver")))


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = need("chromium")
    options.add_argument("--headless")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(need("chromedriver")))


@pytest.fixture(params=[webkit, firefox, chromium])
def device(request, server):
    """Each call opens a new browser, with cookies of its own."""
    with ExitStack() as browsers:

        def open_page(width, height):
            driver = browsers.enter_context(request.param())
            driver.set_window_size(width, height)
            return Page(driver)

        yield open_page
