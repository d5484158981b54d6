test_programs += [
  {'name': 'basis-lz', 'sources': files('basis_lz.c'), 'deps': textures_dep},
  {'name': 'etc1s', 'sources': files('encode.c'), 'deps': textures_dep},
  {'name': 'etc1s-samples', 'sources': files('samples.c'), 'deps': textures_dep, 'suite': 'samples'},
]
