# `./run docs` builds the site from a copy of the README, the changelog, docs/ and examples/.
site_name: warfield
docs_dir: !ENV WARFIELD_DOCS_SOURCE
use_directory_urls: false
strict: true
validation:
  anchors: warn
  omitted_files: warn
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
plugins:
  - search
  - offline
  - mkdocstrings:
      handlers:
        python:
          options:
            allow_inspection: false
            docstring_style: null
            extensions: [scripts/docs_overloads.py]
            filters: ["!^_", "^__init__$"]
            members_order: source
            overloads_only: true
            separate_signature: true
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
markdown_extensions: [pymdownx.highlight, pymdownx.superfences, tables, toc]
nav:
  - warfield: README.md
  - docs/install.md
  - Tutorial: docs/tutorial.md
  - Movement and tactics:
      - docs/engines.md
      - docs/worlds.md
      - docs/any-angle.md
      - docs/crowds.md
      - docs/sight.md
      - docs/zones.md
  - Battles:
      - docs/scenarios.md
      - docs/battle.md
      - docs/regiments.md
      - docs/viewer.md
      - docs/pictures.md
      - docs/sweeps.md
      - docs/agents.md
      - docs/environments.md
  - Languages:
      - docs/library.md
      - docs/c.md
      - docs/python.md
      - docs/program.md
  - Reference:
      - C++: reference/cpp/annotated.html
      - C: reference/c/warfield_8h.html
      - Python: reference/python.md
      - docs/languages.md
      - docs/files.md
      - docs/numbers.md
      - docs/limits.md
      - docs/performance.md
      - docs/compatibility.md
      - CHANGELOG.md
  - Working on warfield:
      - docs/architecture.md
      - docs/gpu.md
      - docs/contributing.md
