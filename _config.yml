title: Precision, Recall and F1
author: The precision-recall-book authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, dist, docs, tests, coursework, README.md, CHANGELOG.md, CONTRIBUTING.md]

execute:
  execute_notebooks: force # stored outputs could be stale after a change to helpers
  stderr_output: error
  timeout: 180

sphinx:
  recursive_update: true
  local_extensions:
    run_chapters: book/_ext
    offline_site: book/_ext
    light_pages: book/_ext
    mathml: book/_ext
    figures: book/_ext
    folding: book/_ext
    audiences: book/_ext
    code_lines: book/_ext
    passages: book/_ext
    listings: book/_ext
    notebook_zip: book/_ext
    downloads: book/_ext
    api_reference: book/_ext
    assignments: book/_ext
    scripts: book/_ext
    slides: book/_ext
    translation: book/_ext
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.githubpages, sphinx.ext.napoleon]
  config:
    language: en
    editions: # see docs/translation.md
      en: { name: English }
      ja:
        name: 日本語
        avoid: [精度, 閾値, 誤警報, 事例, 支払い, 較正, 監査, 適合率-再現率曲線, ROC曲線下面積]
    nb_code_prompt_show: Show the code behind this
    nb_code_prompt_hide: Hide the code
    setup_cell_label: Setup code
    optional_heading_prefix: "Optional:"
    other_names_label: "Also called:"
    html_scaled_image_link: false
    html_theme_options:
      navbar_persistent: [] # otherwise the phone menu is dead and there are two search boxes
      article_header_end: [code-switch.html, editions.html, article-header-buttons.html]
    html_favicon: book/_static/favicon.svg
    html_static_path: [book/_static]
    html_css_files: [palette.css, dark.css, book.css, cells.css, search.css, paper.css, editions.css]
