"""pdf_test.py FILE: the PDF has true page numbers, its figures, and every line within the page."""

import json
import re
import subprocess
import sys
import unittest
from pathlib import Path

PDF = sys.argv.pop(1)
ROOT = Path(__file__).parents[2]
CHAPTERS = json.loads((ROOT / "manifest.json").read_text())["chapters"]


def text_of(*options):
    return subprocess.run(["pdftotext", *options, PDF, "-"], check=True, capture_output=True, text=True).stdout


def squeezed(text):
    return "".join(text.split())


PAGES = text_of("-raw").split("\f")
EVERYTHING = squeezed("".join(PAGES))


class PdfTest(unittest.TestCase):
    def test_the_contents_give_each_chapters_page(self):
        contents = squeezed("|".join("\n".join(PAGES[1:3]).splitlines()))
        for chapter in CHAPTERS:
            title = squeezed(chapter["id"] + chapter["title"])
            with self.subTest(title):
                number = int(re.search(re.escape(title) + r"[.|]+(\d+)", contents)[1])
                self.assertIn(title + "Theproblem", squeezed(PAGES[number - 1]))

    def test_no_word_runs_into_the_margin(self):
        last_column = 595.3 - 18 / 25.4 * 72 + 3
        words = re.findall(r'xMax="([\d.]+)"[^>]*>([^<]*)</word>', text_of("-bbox"))
        self.assertGreater(len(words), 50_000)
        self.assertEqual([word for right, word in words if float(right) > last_column], [])

    def test_each_line_of_an_included_shader_is_there(self):
        for page in ROOT.glob("book/*.md"):
            for file in re.findall(r"^\\include (shaders/\S+)", page.read_text(), re.MULTILINE):
                lines = [line for line in (ROOT / file).read_text().splitlines() if "// [" not in line]
                self.assertEqual([line for line in lines if squeezed(line) not in EVERYTHING], [], file)

    def test_the_whole_programs_are_left_out(self):
        self.assertNotIn("Thewholeprogramchapters/", EVERYTHING)

    def test_each_figure_is_there(self):
        for figure in ROOT.glob("book/figures/*.svg"):
            longest = max(re.findall(r">([\w ,.]+)</text>", figure.read_text()), key=len)
            self.assertTrue(squeezed(longest) in EVERYTHING, figure.name)


unittest.main()
