"""The table's and the site's main paths in Firefox and WebKit, as they are installed."""

import shutil
import socket
import subprocess

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.site.server import site as site

# Selenium's driver for WebKit does this itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")
MIDDLE = """arguments[0].scrollIntoView({block: "center", behavior: "instant"});
    const box = arguments[0].getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"put {names[0]} on PATH"
    return found


class Browser:
    def __init__(self, driver):
        self.driver, self.open = driver, driver.get
        self.wait = WebDriverWait(driver, 120, 0.1, [WebDriverException, IndexError]).until

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def tap(self, *selectors):
        def clicked(selector):
            element = self.all(selector)[0]
            x, y = self.driver.execute_script(MIDDLE, element)
            if element.tag_name.lower() == "g":  # WebDriver's own click finds no middle in SVG
                actions = ActionBuilder(self.driver)
                actions.pointer_action.move_to_location(int(x), int(y)).click()
                actions.perform()
            else:
                element.click()
            return True

        for selector in selectors:
            self.wait(
                lambda _, selector=selector: not self.all("[aria-busy]") and clicked(selector)
            )

    def shows(self, selector, text):
        self.wait(lambda _: text in self.all(selector)[0].get_property("textContent"))


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox", "firefox-esr")
        options.add_argument("-headless")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
    else:
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
        driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    with driver:
        yield Browser(driver)


@pytest.fixture
def table(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["web-table", "--database", tmp_path / "db", "--port", str(port), "--pace", "0.05"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        yield f"http://127.0.0.1:{port}"
        server.kill()


def test_a_game_at_the_table_by_its_hints_and_then_the_next(browser, table):
    browser.open(table)
    browser.all("[name=name1]")[0].send_keys("Ana")
    browser.all("[name=hand_size]")[0].send_keys("5")
    browser.tap("[name=hints]", "#start button", "#links a")
    while browser.wait(lambda _: browser.all("[data-own], [data-over]")):
        if browser.all("[data-over]"):
            break
        before = browser.all("#table")[0].get_dom_attribute("data-moment")
        browser.tap("[data-hint]")
        browser.shows("#hint", "Chance")
        browser.tap("[data-play]" if browser.all("[aria-pressed=true]") else "[data-action=pass]")
        browser.wait(lambda _, before=before: not browser.all(f'[data-moment="{before}"]'))
    browser.tap("#news button")
    browser.wait(lambda _: browser.all('[data-game="2"]'))
    browser.shows("#wins", ": 1")
    browser.tap("[data-card]")
    assert len(browser.all("[aria-pressed=true]")) == 1


def test_a_turn_of_bella_bluemchen_at_the_table(browser, table):
    browser.open(table)
    browser.all("[name=name1]")[0].send_keys("Ana")
    browser.tap("[name=game] [value=bella-bluemchen]", '[name=first] [value="1"]')
    browser.tap("#start button", "#links a", "[data-draw]", "[data-action]:has([stroke-dasharray])")
    browser.shows("ol[reversed]", "Ana moves Bella")
    assert browser.all(".trail")


def test_a_rule_can_be_tried_and_found_on_the_site(browser, site):
    browser.open(f"{site.url}/kota-bunga.html")
    board = '[id="kota.set.adjacent"] figure'
    steps = ("button:not([hidden])", '[data-card="3/7"]', '[data-card="5/7"]', "button")
    browser.tap(*(f"{board} {step}" for step in steps))
    browser.shows(f"{board} .note", "Refused. 3/7 5/7 are not neighbours")
    browser.open(f"{site.url}/search.html?q=may+the+leader+pass")
    browser.shows("#rule-results", "kota.ruling.leader-passes")


def test_the_scoresheet_advises_and_outlasts_a_reload(browser, site):
    browser.open(f"{site.url}/scoresheet.html")
    browser.tap("#sheet summary")
    browser.all("[name=names]")[0].send_keys("Ana, Ben")
    browser.all("[name=size]")[0].send_keys("2")
    browser.tap("#next", '#seats [value="0"]', '#deck [value="1/2"]', '#deck [value="1/3"]')
    browser.tap("#openers button")
    browser.shows("#advice", "Try: 1/2 1/3")
    browser.driver.refresh()
    browser.tap('#cards [value="1/2"]', '#cards [value="1/3"]', "#play")
    browser.shows("#status", "Ana wins.")
