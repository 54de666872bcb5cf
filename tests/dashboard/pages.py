"""Running the app without a browser, and reading what it drew."""

import html
import re
import shutil
from pathlib import Path

from streamlit.testing.v1 import AppTest

from moor.results.release import Release

APP = Path(__file__).parents[2] / "dashboard/app.py"
PAGES = [
    {"view": "shopper"},
    {"view": "compare"},
    *({"view": "style", "start": name} for name in ("garment", "photo", "likes")),
    *(
        {"view": "results", "study": name}
        for name in (
            "taste",
            "pairs",
            "search",
            "lists",
            "ablations",
            "fronts",
            "training",
            "paper",
        )
    ),
    *({"view": "data", "part": name} for name in ("catalogue", "splits", "harmony", "report")),
]


def page_name(page):
    return "-".join(page.values())


def visit(**query):
    app = AppTest.from_file(APP, default_timeout=300)
    app.query_params.update(query)
    return run(app)


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].message
    return app


def copy_release(results, target, without=()):
    shutil.copytree(Release.open(results).path, target)
    for part in without:
        (shutil.rmtree if (target / part).is_dir() else Path.unlink)(target / part)
    return target


def markup(app):
    return "\n".join(element.value for element in app.html)


def found(app, pattern):
    return [html.unescape(text) for text in re.findall(pattern, markup(app))]


def notices(app):
    return " ".join(found(app, r'class="moor-notice"[^>]*>([^<]*)'))


def shown_outfits(app):
    return list(zip(found(app, 'data-top="(.*?)"'), found(app, 'data-bottom="(.*?)"'), strict=True))


def shown_tiles(app):
    return found(app, r'(?s)class="moor-tile[ "].*?data-id="(.*?)"')


def pairs(outfits):
    assert len(outfits)
    return list(zip(outfits["top_id"], outfits["bottom_id"], strict=True))
