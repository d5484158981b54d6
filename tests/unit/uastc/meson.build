test_programs += [
  {'name': 'uastc-decode', 'sources': files('decode.c')},
  {'name': 'uastc-encode', 'sources': files('encode.c')},
  {'name': 'uastc-files', 'sources': files('files.c'), 'deps': textures_dep},
  {'name': 'uastc-floors', 'sources': files('floors.c'), 'suite': 'samples'},
]
