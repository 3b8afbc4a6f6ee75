from support.manual import FOLDER, PAGES, generated

for name in PAGES:
    (FOLDER / name).write_text(generated(name), encoding="utf-8")
