test_programs += [
  {'name': 'video-frames', 'sources': files('common.c', 'frames.c')},
  {'name': 'video-direct', 'sources': files('common.c', 'direct.c'), 'deps': library_dep},
  {'name': 'video-cli', 'sources': files('common.c', 'cli.c')},
]
