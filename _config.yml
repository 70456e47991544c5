title: The Collective Stability Book
author: The Collective Stability Book contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", _build, build, "*.egg-info", "**.ipynb_checkpoints"]

# The site shows the committed outputs; `make chapters` checks that a rerun gives the same.
execute:
  execute_notebooks: "off"

# The book's public address. While it is empty, no page links to it.
repository:
  url: ""
  branch: main

bibtex_bibfiles: [book/references.bib]

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  extra_footer: Text under CC BY 4.0; code under the MIT licence.

sphinx:
  extra_extensions: [sphinx_proof, sphinx_exercise, sphinx-mathjax-offline]
  local_extensions:
    collstab_book.site: book/_ext
    collstab_book.course: book/_ext
  config:
    html_static_path: [book/_static]
    html_css_files: [book.css]
    nb_render_markdown_format: myst
    # A check also outputs data for collstab_book, which is not meant to be shown.
    suppress_warnings: [mystnb.unknown_mime_type]
    bibtex_default_style: plain
    prf_realtyp_to_countertyp:
      {definition: theorem, lemma: theorem, proposition: theorem, corollary: theorem}
