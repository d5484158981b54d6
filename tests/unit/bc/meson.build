test_programs += [
  {'name': 'bc-decode', 'sources': files('decode.c')},
  {'name': 'bc-devices', 'sources': files('devices.c')},
  {'name': 'bc-encode', 'sources': files('encode.c')},
]
