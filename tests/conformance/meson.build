test_programs += [
  {'name': 'basis-samples', 'sources': files('basis.c'), 'deps': textures_dep, 'suite': 'samples'},
  {'name': 'mesa-files', 'sources': files('mesa_files.c', 'loader.c', 'sampler.c'), 'deps': textures_dep},
  {'name': 'other-tools', 'sources': files('tools.c'), 'deps': textures_dep},
  {'name': 'same-bytes', 'sources': files('same_bytes.c'), 'suite': 'samples'},
  {'name': 'texture-samples', 'sources': files('samples.c'), 'deps': textures_dep, 'suite': 'samples'},
]
