"""The manual's site, for Sphinx. `make docs` builds it from the top of the repository.

The pages are plain Markdown. The menu is made from the lists of links in index.md.
"""

import re
from pathlib import Path

from pygments.lexers import TextLexer

project = html_title = "Pyramid Arena"
extensions = ["myst_parser"]
root_doc = "docs/index"
include_patterns = ["docs/**.md", "referee/games/*/rules.md", "CHANGELOG.md", "CONTRIBUTING.md"]
include_patterns += ["clients/native/README.md", "engine/README.md"]
exclude_patterns = [".*", "site", "**/node_modules", "**/target"]
myst_heading_anchors = 4
highlight_language = "none"
smartquotes = False  # It would turn a flag's two hyphens into a dash.

html_theme = "furo"
html_copy_source = html_show_copyright = html_use_index = False
html_show_search_summary = False  # A page that is opened from the disk may not fetch the others.


def add_menu(app, name, source):
    if name != root_doc:
        return
    for section in source[0].split("\n## ")[1:]:
        caption = section.partition("\n")[0]
        links = re.findall(r"^- \[(.+?)\]\((.+?)\.md\)", section, re.MULTILINE)
        entries = "".join(f"{title} <{path}>\n" for title, path in links)
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}```\n"


def unlink_folders(app, name, source):
    """A link to a source file becomes a download, but the site has nothing to show for a folder."""
    here = Path(app.srcdir, name).parent
    source[0] = re.sub(
        r"\[([^][]+)\]\((\.\./[^)]+)\)",
        lambda link: link[1] if (here / link[2]).is_dir() else link[0],
        source[0],
    )


def add_front_door(app, error):
    redirect = f'<meta http-equiv="refresh" content="0; url={root_doc}.html">'
    Path(app.outdir, "index.html").write_text(f"<!doctype html>{redirect}\n", encoding="utf-8")


def setup(app):
    app.add_lexer("csv", TextLexer)
    app.connect("source-read", add_menu)
    app.connect("source-read", unlink_folders)
    app.connect("build-finished", add_front_door)
