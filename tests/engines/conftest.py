"""WebKit, which is Safari's engine, and Firefox. Playwright drives only its own builds of them."""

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


@pytest.fixture(params=[webkit, firefox])
def device(request, server):
    """Each call opens a new browser, with cookies of its own."""
    with ExitStack() as browsers:

        def open_page(width, height):
            driver = browsers.enter_context(request.param())
            driver.set_window_size(width, height)
            return Page(driver)

        yield open_page
