test_programs += [
  {'name': 'etc', 'sources': files('etc.c')},
  {'name': 'etc-ceiling', 'sources': files('ceiling.c')},
  {'name': 'etc-devices', 'sources': files('devices.c')},
  {'name': 'etc-samples', 'sources': files('samples.c'), 'suite': 'samples'},
]
