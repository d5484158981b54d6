test_programs += [
  {'name': 'bc7-decode', 'sources': files('decode.c')},
  {'name': 'bc7-encode', 'sources': files('encode.c')},
  {'name': 'bc7-floors', 'sources': files('floors.c'), 'suite': 'samples'},
]
