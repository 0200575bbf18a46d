title: Precision, Recall and F1
author: The precision-recall-book authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, dist, docs, tests, coursework, README.md]

execute:
  execute_notebooks: force # stored outputs could be stale after a change to helpers
  stderr_output: error
  timeout: 180

sphinx:
  recursive_update: true
  local_extensions:
    offline_site: book/_ext
    mathml: book/_ext
    notebook_zip: book/_ext
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.githubpages, sphinx.ext.napoleon]
  config:
    language: en
    nb_execution_raise_on_error: true
    html_show_search_summary: false # fetching summaries fails on a site opened from disk
    html_theme_options:
      navbar_persistent: [] # otherwise the phone menu is dead and there are two search boxes
    html_context:
      default_mode: auto # left unset, the theme logs an error on every page
    html_static_path: [book/_static]
    html_css_files: [book.css]
