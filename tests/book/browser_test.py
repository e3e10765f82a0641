"""browser_test.py FOLDER: reads the built book in Chromium, from its files and with no network."""

import os
import shutil
import sys
import unittest
from pathlib import Path
from urllib.parse import urldefrag

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

BOOK = Path(sys.argv.pop(1)).resolve()
PHONE, DESKTOP = 360, 1280

SURVEY = """return {
    links: [...document.links].map((link) => link.href).filter((href) => !href.startsWith("https:")),
    ids: [...document.querySelectorAll("[id]")].map((each) => each.id),
    broken: [...document.images].filter((image) => image.naturalWidth === 0).map((image) => image.src),
    foreign: [...document.querySelectorAll("[src], link[href]")].map((each) => each.src || each.href)
        .filter((address) => !/^(file|data):/.test(address)),
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    unexpanded: document.querySelector("main").innerText.match(/\\\\(ref|snippet|verbinclude)|<!--|%%|[.][*][*]/g),
}"""


class BookTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in ["--headless", "--disable-gpu", "--disable-background-networking",
                     "--disable-component-update", "--disable-dev-shm-usage"]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_network_conditions(offline=True, latency=0, throughput=0)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, page, width=DESKTOP):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get(page if page.startswith("file:") else (BOOK / page).as_uri())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def one(self, selector):
        return self.browser.find_element("css selector", selector)

    def until(self, condition):
        return WebDriverWait(self.browser, 60).until(lambda _: condition())

    def search(self, words):
        self.one("#search").clear()
        self.one("#search").send_keys(words)
        self.until(self.one("#search-results").is_displayed)
        return self.all("#search-results a")

    def test_every_link_leads_somewhere_and_every_page_is_whole_on_a_phone(self):
        waiting, ids, links = [(BOOK / "index.html").as_uri()], {}, {}
        for address in waiting:
            if address in ids:
                continue
            self.open(address, PHONE)
            page = self.browser.execute_script(SURVEY)
            ids[address] = {"", *page["ids"]}
            links.update(dict.fromkeys(page["links"], address))
            waiting += [urldefrag(link).url for link in page["links"]]
            with self.subTest(page=address):
                self.assertEqual((page["broken"], page["foreign"], page["overflow"], page["unexpanded"]),
                                 ([], [], 0, None))
                self.assertCountEqual(page["ids"], set(page["ids"]))
                self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual({link: source for link, source in links.items()
                          if urldefrag(link).fragment not in ids[urldefrag(link).url]}, {})
        self.assertEqual(set(ids), {page.as_uri() for page in BOOK.glob("*.html")})

    def test_next_goes_through_the_whole_sidebar(self):
        self.open("index.html")
        listed = [link.get_attribute("href") for link in self.all("#sidebar > ul > li > a")]
        self.assertGreater(len(listed), 40)
        for before, address in zip(listed, listed[1:]):
            self.one("[rel=next]").click()
            self.assertEqual(self.browser.current_url, address)
            self.assertEqual(self.one("[rel=prev]").get_attribute("href"), before)

    def test_search_finds_prose_and_goes_to_its_section(self):
        self.open("index.html")
        self.assertIn("14 Shared memory", self.search("workgroup's own scratchpad")[0].text)
        self.one("#search").send_keys(Keys.ENTER)
        self.until(lambda: self.browser.current_url.endswith("ch14.html#recap"))
        self.assertTrue(self.search("vkCmdPipelineBarrier2"))

    def test_what_is_typed_into_search_stays_text(self):
        self.open("index.html", PHONE)
        self.assertEqual(self.search("<img src=x onerror=alert(1)> (["), [])
        self.assertIn("No section", self.one("#search-results").text)
        self.assertIn("<float>", self.search("std::vector<float>")[0].text)

    def test_the_theme_lasts_from_page_to_page_and_reaches_figures(self):
        def look():
            return (self.one("html").value_of_css_property("background-color"),
                    self.one(".figure").value_of_css_property("filter"))

        self.open("ch03.html")
        light = look()
        self.one("#theme").click()
        self.open("ch04.html")
        self.assertTrue(all(now != before for now, before in zip(look(), light)))
        self.one("#theme").click()
        self.assertEqual(look(), light)

    def test_a_phone_has_the_sidebar_behind_a_button(self):
        self.open("ch09.html", PHONE)
        self.assertFalse(self.one("#sidebar").is_displayed())
        self.one("#menu").click()
        self.one("#sidebar a[href='#recap']").click()
        self.assertFalse(self.one("#sidebar").is_displayed())

    def test_the_whole_program_can_be_shown_and_copied(self):
        self.open("ch08.html")
        self.one(".whole summary").click()
        button = self.all(".whole .copy")[-1]
        button.click()
        self.until(lambda: button.text == "Copied")
        self.browser.execute_script("document.body.append(document.createElement('textarea'))")
        self.one("textarea").send_keys(Keys.CONTROL, "v")
        shader = Path(__file__).parents[2] / "shaders/08_vector_add/add.comp"
        self.assertEqual(self.one("textarea").get_attribute("value").split("\n"),
                         [line for line in shader.read_text().splitlines() if "// [" not in line])

    def test_a_gallery_has_two_pictures_to_a_row(self):
        self.open("ch18.html")
        first, second = self.all(".pictures img")[:2]
        self.assertEqual(first.location["y"], second.location["y"])

    def test_glsl_is_coloured_and_names_are_linked(self):
        self.open("ch14.html")
        self.assertIn("barrier", [word.text for word in self.all(".builtin")])
        self.assertIn("shared", [word.text for word in self.all(".keyword")])
        self.open("ch07.html")
        self.assertTrue(self.all(".line a[href$='/vkWaitForFences.html']"))
        self.assertTrue(self.all("p a[href$='/vkWaitForFences.html']"))
        self.assertTrue(self.all("p a[href*='vkw']"))


unittest.main()
