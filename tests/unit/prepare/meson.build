test_programs += [
  {'name': 'prepare-mips', 'sources': files('common.c', 'mips.c')},
  {'name': 'prepare-alpha', 'sources': files('common.c', 'alpha.c')},
  {'name': 'prepare-options', 'sources': files('common.c', 'options.c')},
  {'name': 'prepare-roles', 'sources': files('common.c', 'roles.c')},
  {'name': 'prepare-materials', 'sources': files('materials.c')},
  {'name': 'prepare-sky', 'sources': files('common.c', 'sphere.c', 'sky.c')},
  {'name': 'prepare-devices', 'sources': files('common.c', 'devices.c')},
  {'name': 'prepare-corpus', 'sources': files('common.c', 'corpus.c'), 'suite': 'samples'},
]
