test_programs += [
  {'name': 'channel', 'sources': files('channel.c')},
  {'name': 'bc4-fine', 'sources': files('bc4_fine.c')},
  {'name': 'bc6h', 'sources': files('bc6h.c')},
  {'name': 'channel-samples', 'sources': files('samples.c'), 'suite': 'samples'},
]
