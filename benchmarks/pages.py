"""Each page on its largest input, in a cold server of its own: time to finish, and peak memory."""

import time
from functools import partial

import numpy as np
from playwright.sync_api import expect, sync_playwright

from benchmarks.measuring import print_table, verdict
from benchmarks.servers import copy_of_the_app
from svmviz.experiments.catalogue import EXPERIMENTS, PAGES
from tests.browser.driver import Visitor, launch_chromium, link, upload

LIMIT_MB = 690
WITH_POINTS = [name for name, page in EXPERIMENTS.items() if name != "home" and not page.body]


def corpus(words, joint, length):
    """5,000 documents of Zipf-distributed words. Each class favours a few of them."""
    rng, rows = np.random.default_rng(0), []
    frequency = 1 / np.arange(1, len(words) + 1)
    for label in ("good", "bad"):
        leaning = frequency * np.where(rng.random(len(words)) < 0.05, 1.5, 1)
        documents = rng.choice(words, (2500, length), p=leaning / leaning.sum())
        rows += [f"{label}\t{joint.join(document)}" for document in documents]
    return "\n".join(rows)


def chinese_corpus():
    return corpus([chr(0x4E00 + k) for k in range(4000)], "", 990)


def open_crowded(name, visitor):
    visitor.open(link(name, {**PAGES[name].example, "size": 10_000}))
    expect(visitor.stage).not_to_have_attribute("data-verdict", "pending")


def open_text(sentences, visitor):
    upload(visitor.open("text"), sentences, "reviews.tsv")
    visitor.press("Use these sentences (5,000)")
    expect(visitor.see_panel().part("finding").last).to_contain_text("a sample of")


def measure(browser, work):
    with copy_of_the_app() as copy:
        visitor, start = Visitor(browser.new_page(), copy.url), time.perf_counter()
        work(visitor)
        seconds = time.perf_counter() - start
        visitor.page.close()
    return f"{seconds:.1f} s", f"{copy.peak:.0f} MB", verdict(copy.peak < LIMIT_MB)


def main():
    english = corpus([f"w{k:x}" for k in range(50_000)], " ", 200)
    loads = {
        "`/kernel_svm`, its example": lambda visitor: visitor.open("kernel_svm"),
        **{f"`/{name}`, 10,000 points": partial(open_crowded, name) for name in WITH_POINTS},
        "`/digits`": lambda visitor: visitor.open("digits"),
        "`/text`, 5,000 documents of 200 words": partial(open_text, english),
        "`/text`, 5,000 of 990 Chinese characters": partial(open_text, chinese_corpus()),
    }
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        rows = ([name, *measure(browser, work)] for name, work in loads.items())
        print_table("Large inputs", ["Page", "Finished after", "Peak", "Under 690 MB"], rows)


if __name__ == "__main__":
    main()
