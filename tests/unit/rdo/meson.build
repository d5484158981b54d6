test_programs += [
  {'name': 'rdo', 'sources': files('rdo.c')},
  {'name': 'rdo-floors', 'sources': files('floors.c'), 'suite': 'samples'},
]
