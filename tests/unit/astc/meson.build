test_programs += [
  {'name': 'astc-decode', 'sources': files('decode.c')},
  {'name': 'astc-encode', 'sources': files('encode.c')},
  {'name': 'astc-samples', 'sources': files('samples.c'), 'suite': 'samples'},
]
