# The English words that are not on any page. Each language translates them in its site.po.

# The settings in _config.yml that a reader sees. The captions in _toc.yml are included too.
settings:
  - title
  - author
  - nb_code_prompt_show
  - nb_code_prompt_hide
  - setup_cell_label
  - optional_heading_prefix
  - other_names_label

# Goes at the foot of a translated edition's first page.
notice: This edition was translated from English by a language model, and has not been reviewed by a native speaker. The names in its code, and what scikit-learn prints, stay in English.

# Follows a passage that is shown in English, because its translation is missing or outdated.
mark: (not yet translated)

# Goes in the zip of notebooks.
readme: book/_ext/zip-readme.md

# What the theme would leave in English.
labels:
  - Search this book...
  - Main
  - Page
  - Color mode
  - System Settings
  - Toggle primary sidebar
  - Toggle secondary sidebar
  - Link to this heading
  - Link to this definition
  - Link to this term
  - Copy
  - Copy to clipboard
  - Copied!
  - Failed to copy
