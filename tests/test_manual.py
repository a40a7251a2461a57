import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("test_data/*.md")])


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them, with a number after a heading that repeats."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def broken_links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_anchors_resolve(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# In a `run`: more\n```\n# code\n```\n"
        "[a](#in-a-run-more) [b](a.md#code) [c](b.md) [d](https://example.org/#x)\n"
    )
    assert list(broken_links(page)) == ["a.md#code", "b.md"]
