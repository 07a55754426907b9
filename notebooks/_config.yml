title: Character coreference in French novels
author: the lcr project
copyright: "2026"
# scripts/build_book.py has run the notebooks already.
execute: {execute_notebooks: "off"}
sphinx:
  config:
    html_css_files: [tables.css]
    html_static_path: [_static]
