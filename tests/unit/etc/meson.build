test_programs += [
  {'name': 'etc', 'sources': files('etc.c')},
  {'name': 'etc-ceiling', 'sources': files('ceiling.c')},
]
