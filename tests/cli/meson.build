test_programs += [
  {'name': 'cli-convert', 'sources': files('convert.c'), 'suite': 'cli'},
  {'name': 'cli-meaning', 'sources': files('meaning.c'), 'suite': 'cli'},
  {'name': 'cli-reports', 'sources': files('reports.c'), 'suite': 'cli'},
]
