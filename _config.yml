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
    api_reference: book/_ext
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.githubpages, sphinx.ext.napoleon]
  config:
    language: en
    nb_execution_raise_on_error: true
    nb_merge_streams: true # otherwise a slow loop prints into several boxes
    nb_code_prompt_show: Show the code that draws this figure
    nb_code_prompt_hide: Hide the code
    html_show_search_summary: false # fetching summaries fails on a site opened from disk
    html_theme_options:
      navbar_persistent: [] # otherwise the phone menu is dead and there are two search boxes
    html_favicon: book/_static/favicon.svg
    html_static_path: [book/_static]
    html_css_files: [palette.css, book.css, interactive.css, explorer.css, sliders.css]
    # Plain scripts, since a page opened from disk cannot load modules. Each uses only those above it.
    html_js_files:
      - js/format.js
      - js/dom.js
      - js/scores.js
      - js/report.js
      - js/explanations.js
      - js/fractions.js
      - js/working.js
      - js/report-table.js
      - js/matrix-grid.js
      - js/explorer.js
      - js/slider-parts.js
      - js/score-plots.js
      - js/threshold-slider.js
      - js/prevalence-slider.js
      - js/input-problem.js
      - js/report-text.js
      - js/matrix-text.js
      - js/count-ranges.js
      - js/recovery.js
      - js/counts-table.js
      - js/overview.js
      - js/read-your-report.js
